/// Bytes that take no allocation if they are few, as the text of most scalars is.
enum OwnedBytes: Hashable, Sendable {
    /// Up to 16, padded with zeros.
    case few(low: UInt64, high: UInt64, count: UInt8)
    case many([UInt8])

    @inline(__always)
    init(copying bytes: Bytes) {
        guard bytes.count <= 16 else {
            self = .many([UInt8](copying: bytes))
            return
        }
        let (low, high) = bytes.paddedWords(at: 0)
        self = .few(low: low, high: high, count: UInt8(truncatingIfNeeded: bytes.count))
    }

    init(_ bytes: [UInt8]) {
        self = bytes.count > 16 ? .many(bytes) : bytes.withBytes { OwnedBytes(copying: $0) }
    }

    @inline(__always)
    func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        switch self {
        case .few(let low, let high, let count):
            try withUnsafePointer(to: (low.littleEndian, high.littleEndian)) {
                try body(Bytes(start: $0, count: Int(count)))
            }
        case .many(let bytes): try bytes.withUnsafeBytes { try body(Bytes($0)) }
        }
    }
}
