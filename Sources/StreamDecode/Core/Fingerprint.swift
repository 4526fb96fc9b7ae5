/// The hash that a stored ``FilePart`` knows its file by. Stored parts depend on it, so it must never change.
struct Fingerprint: Hashable, Sendable {
    private(set) var value: UInt64 = 0xCBF2_9CE4_8422_2325

    /// Takes the bytes as little-endian words, the last padded with zeros.
    mutating func add(_ bytes: Bytes) {
        for start in stride(from: 0, to: bytes.count, by: 8) {
            let word =
                start + 8 <= bytes.count
                ? bytes.word(at: start) : bytes[start...].reversed().reduce(0) { $0 << 8 | UInt64($1) }
            let product = (value ^ word) &* 0x9E37_79B9_7F4A_7C15
            value = product ^ product >> 32
        }
    }
}

extension Fingerprint {
    init(of bytes: Bytes) {
        add(bytes)
    }
}

/// As text, since many programs cannot hold a number of 64 bits.
extension Fingerprint: Codable {
    init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        guard let value = UInt64(try container.decode(String.self), radix: 16) else {
            throw DecodingError.dataCorruptedError(in: container, debugDescription: "Expected hexadecimal digits.")
        }
        self.value = value
    }

    func encode(to encoder: any Encoder) throws {
        try String(value, radix: 16).encode(to: encoder)
    }
}
