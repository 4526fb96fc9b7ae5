/// A key's bytes in a form that compares quickly: its length and its two ends decide for up to 16 bytes.
///
/// It borrows the bytes, and reads none outside them.
struct KeyProbe {
    let bytes: Bytes
    /// The first eight bytes, padded with zeros.
    let head: UInt64
    /// The last eight bytes, or 0 when `head` holds them all.
    let tail: UInt64

    @inline(__always)
    init(_ bytes: Bytes) {
        self.bytes = bytes
        let count = bytes.count
        guard let start = UnsafeRawPointer(bytes.baseAddress), count > 0 else {
            (head, tail) = (0, 0)
            return
        }
        if count >= 8 {
            head = start.word(at: 0)
            tail = count > 8 ? start.word(at: count &- 8) : 0
        } else if count >= 4 {
            head = start.halfWord(at: 0) | start.halfWord(at: count &- 4) &<< ((count &- 4) &* 8)
            tail = 0
        } else {
            head = start.placedByte(at: 0) | start.placedByte(at: count &>> 1) | start.placedByte(at: count &- 1)
            tail = 0
        }
    }

    var isASCII: Bool {
        bytes.count <= 16 ? (head | tail) & 0x8080_8080_8080_8080 == 0 : bytes.allSatisfy { $0 < 0x80 }
    }

    @inline(__always)
    var hash: Int {
        var hash = (head ^ (tail &* 31) &+ UInt64(truncatingIfNeeded: bytes.count)) &* 0x9E37_79B9_7F4A_7C15
        forEachMiddleWord { _, word in hash = (hash ^ (hash &>> 32) ^ word) &* 0x9E37_79B9_7F4A_7C15 }
        return Int(truncatingIfNeeded: (hash ^ (hash &>> 32)) &* 0x9E37_79B9_7F4A_7C15 &>> 40)
    }

    /// Compares with a key of the same length, after which eight more bytes must be readable.
    @inline(__always)
    func matches(padded other: UnsafePointer<UInt8>) -> Bool {
        guard other.paddedWord(count: bytes.count) == head else { return false }
        guard bytes.count > 8 else { return true }
        var difference = UnsafeRawPointer(other).word(at: bytes.count &- 8) ^ tail
        forEachMiddleWord { offset, word in difference |= UnsafeRawPointer(other).word(at: offset) ^ word }
        return difference == 0
    }

    @inline(__always)
    private func forEachMiddleWord(_ body: (Int, UInt64) -> Void) {
        var offset = 8
        while offset &+ 8 < bytes.count, let start = UnsafeRawPointer(bytes.baseAddress) {
            body(offset, start.word(at: offset))
            offset &+= 8
        }
    }
}

extension UnsafeRawPointer {
    fileprivate func word(at offset: Int) -> UInt64 {
        UInt64(littleEndian: loadUnaligned(fromByteOffset: offset, as: UInt64.self))
    }

    fileprivate func halfWord(at offset: Int) -> UInt64 {
        UInt64(UInt32(littleEndian: loadUnaligned(fromByteOffset: offset, as: UInt32.self)))
    }

    fileprivate func placedByte(at offset: Int) -> UInt64 {
        UInt64(load(fromByteOffset: offset, as: UInt8.self)) &<< (offset &* 8)
    }
}
