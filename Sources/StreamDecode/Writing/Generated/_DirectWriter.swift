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
    /// The tag that an enum has written for its payload, which may have it as a constant.
    var writtenTag: LiteralKey?
    private let escapedSlash: UInt8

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

    /// Writes an array, which is often empty.
    @inlinable @inline(always)
    public mutating func write<Element: Encodable>(_ elements: [Element], to key: StaticString) throws {
        let key = try begin(key)
        try elements.isEmpty ? putEmptyArray() : put(elements: elements, at: key)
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
        let isWritten = string.withOwnBytes { text in
            guard end.hasRoom(for: OutputCursor.room(quoting: text)) else { return false }
            end.append(upTo: OutputCursor.room(quoting: text)) { [escapedSlash] in
                $0.put(quoting: text, slash: escapedSlash, before: ",")
            }
            return true
        }
        if isWritten != true { try put(unusual: string) }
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
    mutating func put(usual value: Double) -> Bool {
        guard let decimal = ShortestDecimal(value.magnitude) else { return false }
        end.append(upTo: OutputCursor.numberRoom) { $0.put(decimal, isNegative: value.sign == .minus) }
        return true
    }

    @usableFromInline
    mutating func put(_ value: Bool) { end.append(upTo: 8) { $0.put(value) } }

    @usableFromInline
    mutating func putEmptyArray() { end.append(upTo: 8) { $0.put(word: 0x2C_5D5B, keeping: 3) } }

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
        end.append(upTo: 2, revisable: 1) { $0.close(kind) }
    }

    @inline(never)
    private mutating func put(unusual string: String) throws {
        try handOver { try $0.tokens.write(string) }
    }
}

extension EncodingSession {
    fileprivate var openEnd: OpenEnd { @inline(__always) get { tokens.buffer.openEnd(fullAt: sendAt) } }

    /// Writes an array of tokens, for which the trail is not needed.
    ///
    /// - Parameter put: Returns false to leave an element to the session.
    @inline(__always)
    func write<Scalar: Encodable>(scalars: [Scalar], by put: (Scalar, inout _DirectWriter) throws -> Bool) throws {
        guard !tokens.isPretty, tokens.depth < Self.maxDepth else { return try write(scalars) { try write($0) } }
        var writer = _DirectWriter(self)
        try writer.open(.array)
        try scalars.forEachInPlace { index, scalar in
            try writer.reserve()
            if try !put(scalar, &writer) { try writer.put(unusual: scalar, at: index) }
        }
        try writer.close(.array)
        writer.finish()
    }
}

extension _DirectWriter {
    @inline(never)
    fileprivate mutating func put(unusual scalar: some Encodable, at index: Int) throws {
        try handOver(at: .index(index)) { try $0.write(scalar) }
    }
}
