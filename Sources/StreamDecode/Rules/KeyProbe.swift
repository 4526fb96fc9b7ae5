import Foundation

/// A key of any length, borrowed, in a form that hashes and compares quickly.
struct KeyProbe {
    let bytes: Bytes
    let ends: KeyEnds

    @inline(__always)
    init(_ bytes: Bytes) {
        self.bytes = bytes
        self.ends = KeyEnds(bytes)
    }

    /// For a key in a window.
    @inline(__always)
    init(padded token: ScalarToken) {
        self.bytes = token.bytes
        self.ends = KeyEnds(padded: token.start, count: bytes.count)
    }

    @inline(__always)
    var hash: Int { ends.count > 16 ? ends.hash ^ middleHash : ends.hash }

    /// Compares with a key of the same length, after which eight more bytes must be readable.
    @inline(__always)
    func matches(padded other: UnsafePointer<UInt8>) -> Bool {
        ends.matches(padded: other) && (ends.count <= 16 || memcmp(bytes.baseAddress ?? other, other, ends.count) == 0)
    }

    private var middleHash: Int {
        @inline(never) get { bytes.dropFirst(8).dropLast(8).reduce(0) { $0 &* 131 &+ Int($1) } }
    }
}

extension UnsafeRawPointer {
    @inlinable
    func word(at offset: Int) -> UInt64 {
        UInt64(littleEndian: loadUnaligned(fromByteOffset: offset, as: UInt64.self))
    }

    @inlinable
    func halfWord(at offset: Int) -> UInt64 {
        UInt64(UInt32(littleEndian: loadUnaligned(fromByteOffset: offset, as: UInt32.self)))
    }

    @inlinable
    func placedByte(at offset: Int) -> UInt64 {
        UInt64(load(fromByteOffset: offset, as: UInt8.self)) &<< (offset &* 8)
    }
}
