/// Writes a `RawJSON` byte for byte, if it is plain JSON.
final class RawJSONEncoder: TypeEncoder<RawJSON> {
    override func write(_ value: RawJSON, to session: EncodingSession) throws {
        guard value.isPlain else { return try write(loose: value, to: session) }
        try value.text.withBytes { try session.tokens.write(json: $0) }
    }

    @inline(never)
    private func write(loose value: RawJSON, to session: EncodingSession) throws {
        let text = try value.plainText { number in try session.text(atDepth: 0) { try session.write(nonFinite: number) }
        }
        try text.withBytes { try session.tokens.write(json: $0) }
    }
}

extension RawJSON {
    /// The text of a value, for a place among others that were read.
    public init(encoding value: some Encodable, encoder: StreamEncoder = StreamEncoder()) throws {
        self.init(text: OwnedBytes(try encoder.text(of: value)), isPlain: true)
    }
}
