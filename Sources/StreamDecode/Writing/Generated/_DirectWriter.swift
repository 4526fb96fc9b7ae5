/// Writes the properties of a `@Mappable` model straight to bytes. Only generated code uses it.
///
/// It serves compact output with keys as they are declared, and a model whose keys are known to be distinct. So it keeps
/// no level and no keys, and cannot go back. Any value but a string, an `Int`, a `Double` or a `Bool` is handed to the
/// session, and only then is its key put on the trail.
public struct _DirectWriter: ~Copyable {
    @usableFromInline var end: OpenEnd
    let session: Borrowed<EncodingSession>
    /// The index of the next element of the array that a path has opened last.
    var nextIndex: Int = 0
    /// The tag that an enum has written for its payload, which may have it as a constant, and the depth of their members.
    var writtenTag: (key: LiteralKey, depth: Int)?
    private let escapedSlash: ByteVector

    /// Until `finish()` the session's buffer is touched only through this writer.
    @inline(__always)
    init(_ session: EncodingSession) {
        (self.end, self.session, self.escapedSlash) = (session.openEnd, Borrowed(session), session.tokens.escapedSlash)
    }

    @inline(__always)
    func finish() { session.with { $0.tokens.buffer.take(upTo: end) } }

    /// Writes a property. This is inlined into the model, where the tests on the type fold away.
    @inlinable @inline(always)
    public mutating func write<Value: Encodable>(_ value: Value, to key: StaticString) throws {
        let key = try begin(key)
        if let value = ifSameType(value, as: String.self) {
            try put(value)
        } else if let value = ifSameType(value, as: Int.self) {
            put(value)
        } else if let value = ifSameType(value, as: Double.self) {
            try put(value, at: key)
        } else if let value = ifSameType(value, as: Bool.self) {
            put(value)
        } else {
            try put(any: value, at: key)
        }
    }

    /// Writes a property, and leaves it out if it is nil.
    @inlinable @inline(always)
    public mutating func write<Value: Encodable>(_ value: Value?, to key: StaticString) throws {
        if let value { try write(value, to: key) }
    }

    /// Writes a model. Its own code is called, since generic code would first retain all that it holds.
    @inlinable @inline(always)
    public mutating func write(_ model: some _GeneratedModel & ReversibleMappable, to key: StaticString) throws {
        try model.write(to: &self, at: begin(key))
    }

    /// Writes a model, and leaves it out if it is nil.
    @inlinable @inline(always)
    public mutating func write(_ model: (some _GeneratedModel & ReversibleMappable)?, to key: StaticString) throws {
        if let model { try write(model, to: key) }
    }

    /// Writes an array, which is often empty.
    @inlinable @inline(always)
    public mutating func write<Element: Encodable>(_ elements: [Element], to key: StaticString) throws {
        let key = try begin(key)
        if elements.isEmpty {
            end.putEmptyArray()
        } else if let doubles = ifSameType(elements, as: [Double].self) {
            try put(doubles, at: key)
        } else if let integers = ifSameType(elements, as: [Int].self) {
            try put(integers)
        } else {
            try put(elements: elements, at: key)
        }
    }

    /// Writes an array of models.
    @inlinable @inline(always)
    public mutating func write<Model: _GeneratedModel & ReversibleMappable>(_ models: [Model], to key: StaticString)
        throws
    {
        let key = try begin(key)
        try models.isEmpty ? end.putEmptyArray() : Model.write(models, to: &self, at: key)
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
    @inlinable @inline(always)
    mutating func begin(_ key: StaticString) throws -> LiteralKey {
        try reserve()
        end.put(LiteralKey(key))
        return LiteralKey(key)
    }

    @inlinable @inline(always)
    mutating func reserve() throws {
        if end.isFull { try makeRoom() }
    }

    @usableFromInline @inline(never)
    mutating func makeRoom() throws {
        try handOver { session in
            try session.sendIfFull()
            try session.tokens.buffer.reserve(OpenEnd.spareBytes)
        }
    }

    /// Lets the session write.
    @inline(__always)
    mutating func handOver(_ write: (EncodingSession) throws -> Void) throws {
        finish()
        try session.with(write)
        end = session.with(\.openEnd)
    }

    /// The same for a value that lies one step further down.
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

// The values. Each needs the room that `reserve()` has left.
extension _DirectWriter {
    @usableFromInline @inline(never)
    mutating func put(_ string: String) throws {
        @inline(__always) func putBytes(_ text: Bytes) -> Bool { put(short: text) || put(long: text) }
        if string.withOwnBytes(putBytes) != true { try put(unusual: string) }
    }

    @inline(__always)
    private mutating func put(short text: Bytes) -> Bool {
        end.append(upTo: 32) { [escapedSlash] in $0.put(quotingShort: text, slash: escapedSlash, before: ",") }
    }

    @inline(never)
    private mutating func put(long text: Bytes) -> Bool {
        let room = OutputCursor.room(quoting: text)
        guard end.hasRoom(for: room) else { return false }
        end.append(upTo: room) { [escapedSlash] in $0.put(quoting: text, slash: escapedSlash, before: ",") }
        return true
    }

    @usableFromInline @inline(never)
    mutating func put(_ value: Int) {
        end.append(upTo: OutputCursor.numberRoom) { $0.put(magnitude: UInt64(value.magnitude), isNegative: value < 0) }
    }

    @usableFromInline @inline(never)
    mutating func put(_ value: Double, at key: LiteralKey) throws {
        if !put(usual: value) { try put(any: value, at: key) }
    }

    /// Returns false, and writes nothing, for a number that is not finite or needs an exponent.
    @inline(__always)
    private mutating func put(usual value: Double) -> Bool {
        guard let decimal = ShortestDecimal(value.magnitude) else { return false }
        end.append(upTo: OutputCursor.numberRoom) { $0.put(decimal, isNegative: value.sign == .minus) }
        return true
    }

    @usableFromInline
    mutating func put(_ value: Bool) { end.append(upTo: 8) { $0.put(value) } }

    @usableFromInline @inline(never)
    mutating func put(_ values: [Double], at key: LiteralKey?) throws {
        try open(.array)
        for index in values.indices {
            try reserve()
            if !put(usual: values[index]) { try put(unusual: values[index], at: index, in: key) }
        }
        try close(.array)
    }

    @usableFromInline @inline(never)
    mutating func put(_ values: [Int]) throws {
        try open(.array)
        for value in values {
            try reserve()
            put(value)
        }
        try close(.array)
    }

    mutating func put(_ strings: [String]) throws {
        try open(.array)
        try strings.forEachInPlace { _, string in
            try reserve()
            try put(string)
        }
        try close(.array)
    }

    @usableFromInline @inline(never)
    mutating func put<Value: Encodable>(any value: Value, at key: LiteralKey) throws {
        @inline(__always) func write(to session: EncodingSession) throws { try session.write(value) }
        try handOver(at: .literal(key), write)
    }

    @usableFromInline @inline(never)
    mutating func put<Element: Encodable>(elements: [Element], at key: LiteralKey) throws {
        @inline(__always) func write(to session: EncodingSession) throws {
            @inline(__always) func write(by encoder: TypeEncoder<Element>) throws {
                try encoder.write(elements: elements, to: session)
            }
            try TypeEncoders.reference(for: Element.self).with(write)
        }
        try handOver(at: .literal(key), write)
    }

    @inline(__always)
    mutating func open(_ kind: Event.Kind) throws {
        try reserve()
        end.append(upTo: 1) { $0.put(kind == .object ? "{" : "[") }
    }

    @inline(__always)
    mutating func close(_ kind: Event.Kind) throws {
        try reserve()
        // A branch can be predicted. Without one, all that follows would wait for the last value.
        guard end.append(upTo: 0, revisable: 1, by: { $0.ends(with: ",") }) else { return close(empty: kind) }
        end.append(upTo: 8, revisable: 1) {
            $0.takeBack(1)
            $0.put(closing: kind)
        }
    }

    @inline(never)
    private mutating func close(empty kind: Event.Kind) {
        end.append(upTo: 8) { $0.put(closing: kind) }
    }

    /// - Parameter key: That of the array, unless it is on the trail.
    @inline(never)
    private mutating func put(unusual value: Double, at index: Int, in key: LiteralKey?) throws {
        try handOver { session in
            let trailCount = session.trail.count
            defer { session.trail.steps.setCount(trailCount) }
            if let key { session.trail.steps.append(.literal(key)) }
            session.trail.steps.append(.index(index))
            try session.write(value)
        }
    }

    @inline(never)
    private mutating func put(unusual string: String) throws {
        try handOver { try $0.tokens.write(string) }
    }
}

extension EncodingSession {
    fileprivate var openEnd: OpenEnd { @inline(__always) get { tokens.buffer.openEnd(fullAt: sendAt) } }

    /// Lends a writer for an array of numbers or strings, unless that needs the general way.
    @inline(__always)
    func write<Scalar: Encodable>(scalars: [Scalar], by put: (inout _DirectWriter) throws -> Void) throws {
        guard !tokens.isPretty, tokens.depth < Self.maxDepth else { return try write(general: scalars) }
        var writer = _DirectWriter(self)
        try put(&writer)
        writer.finish()
    }

    @inline(never)
    private func write(general scalars: [some Encodable]) throws { try write(scalars) { try write($0) } }
}
