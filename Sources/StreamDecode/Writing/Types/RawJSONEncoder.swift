/// Writes a `RawJSON` byte for byte, if it is plain JSON.
final class RawJSONEncoder: TypeEncoder<RawJSON> {
    override func write(_ value: RawJSON, to session: EncodingSession) throws {
        guard value.isPlain else { return try write(loose: value, to: session) }
        try session.write(read: value.text, replacingInvalidUnicode: value.replacesInvalidUnicode)
    }

    @inline(never)
    private func write(loose value: RawJSON, to session: EncodingSession) throws {
        let text = try value.plainText { number in try session.text(atDepth: 0) { try session.write(nonFinite: number) }
        }
        try session.write(read: text, replacingInvalidUnicode: value.replacesInvalidUnicode)
    }
}

extension EncodingSession {
    /// Writes a value's text from the input, of which only the strings that a model asked for have been checked.
    func write(read text: OwnedBytes, replacingInvalidUnicode: Bool) throws {
        try text.withBytes { bytes in
            guard !bytes.isUTF8 else { return try tokens.write(json: bytes) }
            guard replacingInvalidUnicode else {
                throw refusal(
                    "The value cannot be written: \(Fault.invalidUTF8.explanation)",
                    cause: .curable(by: Fault.invalidUTF8.remedies))
            }
            try String(decoding: bytes, as: UTF8.self).withBytes { try tokens.write(json: $0) }
        }
    }
}

extension RawJSON {
    /// The text of a value, for a place among others that were read.
    public init(encoding value: some Encodable, encoder: StreamEncoder = StreamEncoder()) throws {
        self.init(text: OwnedBytes(try encoder.text(of: value)), isPlain: true)
    }
}
