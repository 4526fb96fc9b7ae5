/// A checksum that does not depend on how its bytes were cut into pieces. It is for accidents, not for attacks.
struct Digest: Equatable {
    private static var blockBytes: Int { 32 }

    /// Four words are mixed at once, each on its own.
    private var lanes: SIMD4<UInt64> = .zero
    /// What is left after the last whole block.
    private var pending: [UInt8] = []
    private(set) var byteCount: Int = 0

    mutating func add(_ bytes: Bytes) {
        byteCount += bytes.count
        var rest = bytes
        if !pending.isEmpty {
            let taken = min(Self.blockBytes - pending.count, rest.count)
            let joined = pending + rest.slice(0..<taken)
            pending = joined.withBytes { Array(mixBlocks(of: $0)) }
            rest = rest.slice(taken..<rest.count)
        }
        pending += mixBlocks(of: rest)
    }

    /// Returns the bytes after the last whole block.
    private mutating func mixBlocks(of bytes: Bytes) -> Bytes {
        func mixed(_ lane: UInt64, wordAt index: Int) -> UInt64 {
            let product = (lane ^ bytes.word(at: index)) &* 0x9E37_79B9_7F4A_7C15
            return (product &<< 29 | product &>> 35) &+ 1
        }
        var (first, second, third, fourth) = (lanes[0], lanes[1], lanes[2], lanes[3])
        var index = 0
        while index + Self.blockBytes <= bytes.count {
            (first, second) = (mixed(first, wordAt: index), mixed(second, wordAt: index &+ 8))
            (third, fourth) = (mixed(third, wordAt: index &+ 16), mixed(fourth, wordAt: index &+ 24))
            index += Self.blockBytes
        }
        lanes = SIMD4(first, second, third, fourth)
        return bytes.slice(index..<bytes.count)
    }
}
