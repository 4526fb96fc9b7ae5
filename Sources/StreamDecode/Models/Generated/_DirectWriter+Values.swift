// The members. Each writes its key too.
extension _DirectWriter {
    @usableFromInline
    mutating func write(string: String, _ padded: PaddedKey) throws {
        try begin(padded)
        try put(string)
    }

    @usableFromInline
    mutating func write(int value: Int, _ padded: PaddedKey) throws {
        try begin(padded)
        put(value)
    }

    @usableFromInline
    mutating func write(double value: Double, _ padded: PaddedKey) throws {
        try begin(padded)
        if !put(usual: value) { try put(any: value, at: padded.literal) }
    }

    @usableFromInline
    mutating func write(bool value: Bool, _ padded: PaddedKey) throws {
        try begin(padded)
        end.append(upTo: 8) { $0.put(value) }
    }

    @usableFromInline
    mutating func write(doubles values: [Double], _ padded: PaddedKey) throws {
        try begin(padded)
        try put(values, at: padded.literal)
    }

    @usableFromInline
    mutating func write(integers values: [Int], _ padded: PaddedKey) throws {
        try begin(padded)
        try put(values)
    }

    @usableFromInline
    mutating func writeEmptyArray(_ padded: PaddedKey) throws {
        try begin(padded)
        end.append(upTo: 8) { $0.put(word: 0x2C_5D5B, keeping: 3) }
    }

    @usableFromInline
    mutating func write<Value: Encodable>(any value: Value, _ padded: PaddedKey) throws {
        try begin(padded)
        try put(any: value, at: padded.literal)
    }

    @usableFromInline
    mutating func write<Element: Encodable>(elements: [Element], _ padded: PaddedKey) throws {
        @inline(__always) func write(to session: EncodingSession) throws {
            @inline(__always) func write(by encoder: TypeEncoder<Element>) throws {
                try encoder.write(elements: elements, to: session)
            }
            try TypeEncoders.reference(for: Element.self).with(write)
        }
        try begin(padded)
        try handOver(at: .literal(padded.literal), write)
    }
}

// The values. A scalar needs the room that `reserve()` has left, and a container makes its own.
extension _DirectWriter {
    @inline(__always)
    private mutating func put(_ string: String) throws {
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

    @inline(__always)
    private mutating func put(_ value: Int) {
        end.append(upTo: OutputCursor.numberRoom) { $0.put(magnitude: UInt64(value.magnitude), isNegative: value < 0) }
    }

    /// Returns false, and writes nothing, for a number that is not finite or needs an exponent.
    @inline(__always)
    private mutating func put(usual value: Double) -> Bool {
        guard let decimal = ShortestDecimal(value.magnitude) else { return false }
        end.append(upTo: OutputCursor.numberRoom) { $0.put(decimal, isNegative: value.sign == .minus) }
        return true
    }

    @inline(never)
    mutating func put(_ values: [Double], at key: LiteralKey?) throws {
        try open(.array)
        for index in values.indices {
            try reserve()
            if !put(usual: values[index]) { try put(unusual: values[index], at: index, in: key) }
        }
        try close(.array)
    }

    @inline(never)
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

    @inline(never)
    private mutating func put<Value: Encodable>(any value: Value, at key: LiteralKey) throws {
        @inline(__always) func write(to session: EncodingSession) throws { try session.write(value) }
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
