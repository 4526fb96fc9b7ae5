/// Writes the properties of a `@Mappable` model straight to bytes. Only generated code uses it.
///
/// It serves compact output with keys as they are declared, and a model whose keys are known to be distinct. So it keeps
/// no level and no keys, and cannot go back. It writes strings, `Int`s, `Double`s, `Bool`s and other such models itself,
/// and hands any other value to the session. A scalar's key is put on the trail only if that happens.
///
/// Each key is followed by spaces, as a `PaddedKey`.
public struct _DirectWriter: ~Copyable {
    var end: OpenEnd
    let session: Borrowed<EncodingSession>
    /// The index of the next element of the array that a path has opened last.
    var nextIndex: Int = 0
    /// The tag that an enum has written for its payload, which may have it as a constant, and the depth of their members.
    var writtenTag: (key: LiteralKey, depth: Int)?
    let escapedSlash: ByteVector

    /// Until `finish()` the session's buffer is touched only through this writer.
    @inline(__always)
    init(_ session: EncodingSession) {
        (self.end, self.session, self.escapedSlash) = (session.openEnd, Borrowed(session), session.tokens.escapedSlash)
    }

    @inline(__always)
    func finish() { session.with { $0.tokens.buffer.take(upTo: end) } }

    /// Writes a property. The tests on the type fold away in the model, and leave one call, which is quick to compile.
    @inlinable @inline(always)
    public mutating func write<Value: Encodable>(_ value: Value, to key: StaticString) throws {
        let key = PaddedKey(key)
        if let value = ifSameType(value, as: String.self) { return try write(string: value, key) }
        if let value = ifSameType(value, as: Int.self) { return try write(int: value, key) }
        if let value = ifSameType(value, as: Double.self) { return try write(double: value, key) }
        if let value = ifSameType(value, as: Bool.self) { return try write(bool: value, key) }
        try write(any: value, key)
    }

    /// Writes a property, and leaves it out if it is nil.
    @inlinable @inline(always)
    public mutating func write<Value: Encodable>(_ value: Value?, to key: StaticString) throws {
        if let value { try write(value, to: key) }
    }

    /// Writes a string, and leaves it out if it is nil. Unwrapping it in the model would retain it.
    public mutating func write(_ string: String?, to key: StaticString) throws {
        if let string { try write(string: string, PaddedKey(key)) }
    }

    /// Writes a model. Its own code is called, since generic code would first retain all that it holds.
    @inlinable @inline(always)
    public mutating func write(_ model: some _GeneratedModel & ReversibleMappable, to key: StaticString) throws {
        try model.write(to: &self, at: PaddedKey(key))
    }

    /// Writes a model, and leaves it out if it is nil.
    @inlinable @inline(always)
    public mutating func write(_ model: (some _GeneratedModel & ReversibleMappable)?, to key: StaticString) throws {
        if let model { try write(model, to: key) }
    }

    /// Writes an array, which is often empty.
    @inlinable @inline(always)
    public mutating func write<Element: Encodable>(_ elements: [Element], to key: StaticString) throws {
        let key = PaddedKey(key)
        if elements.isEmpty { return try writeEmptyArray(key) }
        if let doubles = ifSameType(elements, as: [Double].self) { return try write(doubles: doubles, key) }
        if let integers = ifSameType(elements, as: [Int].self) { return try write(integers: integers, key) }
        try write(elements: elements, key)
    }

    /// Writes an array of models.
    @inlinable @inline(always)
    public mutating func write<Model: _GeneratedModel & ReversibleMappable>(_ models: [Model], to key: StaticString)
        throws
    {
        let key = PaddedKey(key)
        try models.isEmpty ? writeEmptyArray(key) : Model.write(models, to: &self, at: key)
    }

    /// Writes an array of models, and leaves it out if it is nil.
    @inlinable @inline(always)
    public mutating func write(_ models: [some _GeneratedModel & ReversibleMappable]?, to key: StaticString) throws {
        if let models { try write(models, to: key) }
    }

    /// Writes an array, and leaves it out if it is nil.
    @inlinable @inline(always)
    public mutating func write<Element: Encodable>(_ elements: [Element]?, to key: StaticString) throws {
        if let elements { try write(elements, to: key) }
    }

    /// Writes the key, and leaves room for a number or a short string.
    @inline(__always)
    mutating func begin(_ key: PaddedKey) throws {
        try reserve()
        end.put(key)
    }

    @inline(__always)
    mutating func reserve() throws {
        if end.isFull { try makeRoom() }
    }

    @inline(never)
    private mutating func makeRoom() throws {
        try handOver { session in
            try session.sendIfFull()
            // Doubling saves copies while the buffer is too small for the system to move it by its pages.
            let capacity = session.tokens.buffer.capacity
            let isFull = capacity - session.tokens.buffer.count < OpenEnd.spareBytes
            try session.tokens.buffer.reserve(OpenEnd.spareBytes + (isFull && capacity < 512 << 10 ? capacity : 0))
        }
    }

    /// Lets the session write.
    @inline(__always)
    mutating func handOver(_ write: (EncodingSession) throws -> Void) throws {
        finish()
        try session.with(write)
        end = session.with(\.openEnd)
    }

    /// Like the `handOver` above, for a value that lies one step further down.
    @inline(__always)
    mutating func handOver(at step: Trail.Step, _ write: (EncodingSession) throws -> Void) throws {
        @inline(__always) func writeAtStep(to session: EncodingSession) throws {
            session.trail.steps.append(step)
            defer { session.trail.steps.removeLast() }
            try write(session)
        }
        try handOver(writeAtStep)
    }
}

extension EncodingSession {
    fileprivate var openEnd: OpenEnd { @inline(__always) get { tokens.buffer.openEnd(fullAt: sendAt) } }
}

// These two are compiled for each model that is a property of another. Inlined, they would copy it for their last branch.
extension _GeneratedModel where Self: ReversibleMappable {
    @inlinable @inline(never)
    func write(to writer: inout _DirectWriter, at key: PaddedKey) throws {
        if Self._hasNamedCases, let name = _name { return try writer.write(string: name, key) }
        guard let outer = try writer.enter(Self.self, at: key, isArray: false) else {
            return try writer.write(any: self, key)
        }
        _ = try _write(to: &writer)
        try writer.leave(to: outer, isArray: false)
    }

    /// - Parameter models: At least one.
    @inlinable @inline(never)
    static func write(_ models: [Self], to writer: inout _DirectWriter, at key: PaddedKey) throws {
        guard let outer = try writer.enter(Self.self, at: key, isArray: true) else {
            return try writer.write(elements: models, key)
        }
        try models.inPlace { try writer.write(objects: $0) }
        try writer.leave(to: outer, isArray: true)
    }
}

extension _DirectWriter {
    /// Where the session stood before a model.
    @usableFromInline
    struct Place: BitwiseCopyable {
        let trailCount: Int
        let depth: Int

        @inline(__always)
        init(_ session: EncodingSession) { (trailCount, depth) = (session.trail.count, session.tokens.depth) }

        @inline(__always)
        func restore(_ session: EncodingSession) {
            session.trail.steps.setCount(trailCount)
            session.tokens.depth = depth
        }
    }

    /// Writes a key and opens the object of a model, or an array and its first object. Returns nil, and does nothing, unless every value
    /// of the type has only members to write.
    ///
    /// After an error the `GeneratedEncoder` around it all restores its own place.
    @usableFromInline
    mutating func enter(_ type: (some Encodable).Type, at key: PaddedKey, isArray: Bool) throws -> Place? {
        let encoder = TypeEncoders.anyReference(for: type)
        guard encoder.with(\.isAlwaysMembers), session.with(\.hasRoomForDirectModel) else { return nil }
        try begin(key)
        let outer = session.with(Place.init)
        session.with { $0.trail.steps.append(.literal(key.literal)) }
        begin(encoder, isArray: isArray)
        return outer
    }

    /// It needs the room that `reserve()` has left.
    @inline(__always)
    mutating func begin(_ encoder: TypeCache.Reference<AnyTypeEncoder>, isArray: Bool) {
        session.with { session in
            if isArray { session.trail.steps.append(.index(0)) }
            session.trail.steps.append(.type(encoder))
            session.tokens.depth &+= isArray ? 2 : 1
        }
        end.append(upTo: 8) { $0.put(word: isArray ? 0x7B5B : 0x7B, keeping: isArray ? 2 : 1) }
    }

    /// The members of each model, where the first object is open. The last stays so.
    @inlinable @inline(always)
    mutating func write<Model: ReversibleMappable>(objects models: ElementsInPlace<Model>) throws {
        @inline(__always) func write(_ model: borrowing Model, _ writer: inout Self) throws {
            _ = try model._write(to: &writer)
        }
        for index in 0..<models.count {
            if index > 0 { try beginElement(index) }
            try models.lend(at: index, with: &self, to: write)
        }
    }

    /// Closes one object of an array, and opens the next.
    @usableFromInline
    mutating func beginElement(_ index: Int) throws {
        try close(.object)
        end.append(upTo: 1) { $0.put("{") }
        session.with { $0.trail.steps[$0.trail.count &- 2] = .index(index) }
    }

    @usableFromInline
    mutating func leave(to outer: Place, isArray: Bool) throws {
        session.with(outer.restore)
        try close(.object)
        if isArray { try close(.array) }
    }
}
