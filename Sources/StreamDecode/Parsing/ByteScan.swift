import Foundation

/// Text borrowed from a buffer. It is valid only while its owner is neither changed nor released.
typealias Bytes = UnsafeBufferPointer<UInt8>

/// Searches that look at many bytes at a time. None reads outside the buffer.
extension UnsafeBufferPointer<UInt8> {
    private typealias Vector = SIMD16<UInt8>

    /// The index of the first vertical tab or form feed, which yajl takes for white space, or `count`.
    var firstRefusedByte: Int {
        firstIndex(from: 0) {
            $0 &- 0x0B .< 2
        } scalar: {
            $0 &- 0x0B < 2
        }
    }

    /// The index of the next quote, backslash or control character, or `count`.
    func endOfPlainText(from start: Int) -> Int {
        firstIndex(from: start) {
            ($0 .< 0x20) .| ($0 .== 0x22) .| ($0 .== 0x5C)
        } scalar: {
            $0 < 0x20 || $0 == 0x22 || $0 == 0x5C
        }
    }

    func index(ofByte byte: UInt8, from start: Int = 0) -> Int? {
        guard start < count, let base = baseAddress, let match = memchr(base + start, Int32(byte), count - start)
        else { return nil }
        return UnsafeRawPointer(match) - UnsafeRawPointer(base)
    }

    var lineBreakCount: Int {
        guard let base = baseAddress else { return 0 }
        var total = 0
        var index = 0
        // A byte-wide sum over a fixed block is a form that the compiler vectorises.
        while index &+ 128 <= count {
            var sum: UInt8 = 0
            for offset in 0..<128 { sum &+= base[index &+ offset] == 0x0A ? 1 : 0 }
            total &+= Int(sum)
            index &+= 128
        }
        return self[index...].reduce(total) { $0 &+ ($1 == 0x0A ? 1 : 0) }
    }

    func slice(_ range: Range<Int>) -> Bytes {
        Bytes(rebasing: self[range])
    }

    @inline(__always)
    private func firstIndex(
        from start: Int, vector: (Vector) -> SIMDMask<Vector.MaskStorage>, scalar: (UInt8) -> Bool
    ) -> Int {
        guard let base = UnsafeRawPointer(baseAddress) else { return count }
        var index = start
        while index &+ 32 <= count {
            let low = base.loadUnaligned(fromByteOffset: index, as: Vector.self)
            let high = base.loadUnaligned(fromByteOffset: index &+ 16, as: Vector.self)
            if unsafeBitCast(vector(low) .| vector(high), to: UInt128.self) != 0 { break }
            index &+= 32
        }
        while index < count, !scalar(self[index]) { index &+= 1 }
        return index
    }
}

extension UnsafePointer<UInt8> {
    /// The first `count` bytes, eight at most, as a little-endian word. Eight bytes must be readable.
    @inline(__always)
    func paddedWord(count: Int) -> UInt64 {
        let word = UInt64(littleEndian: UnsafeRawPointer(self).loadUnaligned(as: UInt64.self))
        return count >= 8 ? word : word & ((1 &<< UInt64(truncatingIfNeeded: count &* 8)) &- 1)
    }

    /// Whether `count` bytes are all ASCII. Eight more bytes must be readable after them.
    @inline(__always)
    func isPaddedASCII(count: Int) -> Bool {
        var bits = paddedWord(count: count)
        var index = 8
        while index < count {
            bits |= (self + index).paddedWord(count: count &- index)
            index &+= 8
        }
        return bits & 0x8080_8080_8080_8080 == 0
    }
}
