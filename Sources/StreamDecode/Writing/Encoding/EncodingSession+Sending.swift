// Writing to a destination in flat memory.
extension EncodingSession {
    /// The end of the text stays in the buffer, so a model can go back within any value that is no longer than this.
    private static var keptBytes: Int { 256 << 10 }
    private static var sentBytes: Int { 768 << 10 }

    func write(root value: some Encodable, to output: any ByteOutput) throws {
        (self.output, sendAt) = (output, Self.keptBytes + Self.sentBytes)
        // A model may have kept its encoder, which must not keep the file.
        defer { self.output = nil }
        try write(root: value)
        try output.write(tokens.buffer.bytes)
    }

    @inline(__always)
    func sendIfFull() throws {
        if tokens.buffer.count >= sendAt { try send() }
    }

    @inline(never)
    private func send() throws {
        if let failure { throw failure }
        let held = levels.elements.first { $0.state == .drafted || sortsKeys && $0.kind == .object }
        let end = (held?.start ?? tokens.position) - Self.keptBytes
        if end > tokens.sentCount {
            for index in 0..<levels.count where levels[index].state == .object && levels[index].start < end {
                indexKeys(ofLevel: index)
            }
            do { try output?.write(tokens.text(tokens.sentCount..<end)) } catch {
                fail(with: error)
                throw error
            }
            tokens.markSent(upTo: end)
        }
        sendAt = tokens.buffer.count + Self.sentBytes
    }
}
