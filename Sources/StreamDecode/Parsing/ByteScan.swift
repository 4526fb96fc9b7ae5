import Foundation

/// Text borrowed from a buffer. It is valid only while its owner is neither changed nor released.
typealias Bytes = UnsafeBufferPointer<UInt8>

/// Searches that look at many bytes at a time. None reads outside the buffer.
extension UnsafeBufferPointer<UInt8> {
    /// Its comparisons become vector instructions only between two vectors, not between a vector and a scalar.
    private typealias Vector = SIMD16<UInt8>

    /// The index of the first vertical tab or form feed, which yajl takes for white space, or `count`.
    var firstRefusedByte: Int {
        firstIndex(from: 0) {
            ($0 &- Vector(repeating: 0x0B)) .< Vector(repeating: 2)
        } scalar: {
            $0 &- 0x0B < 2
        }
    }

    /// The index of the next quote, backslash or control character, or `count`.
    func endOfPlainText(from start: Int) -> Int {
        firstIndex(from: start) {
            ($0 .< Vector(repeating: 0x20)) .| ($0 .== Vector(repeating: 0x22)) .| ($0 .== Vector(repeating: 0x5C))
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
        var (total, index) = (0, 0)
        while index &+ 16 <= count {
            // A lane that matches is -1, and holds up to 255 matches.
            var lanes = Vector.zero
            let end = Swift.min(count &- 15, index &+ 16 &* 255)
            while index < end {
                lanes &-= unsafeBitCast(vector(at: index) .== Vector(repeating: 0x0A), to: Vector.self)
                index &+= 16
            }
            total &+= Int(SIMD16<UInt16>(truncatingIfNeeded: lanes).wrappedSum())
        }
        return self[index...].reduce(total) { $0 &+ ($1 == 0x0A ? 1 : 0) }
    }

    /// The text without the white space around it.
    var trimmed: Bytes {
        let start = firstIndex { !$0.isJSONWhitespace } ?? count
        return slice(start..<(lastIndex { !$0.isJSONWhitespace }.map { $0 + 1 } ?? count))
    }

    func slice(_ range: Range<Int>) -> Bytes {
        Bytes(rebasing: self[range])
    }

    @inline(__always)
    private func vector(at index: Int) -> Vector {
        UnsafeRawPointer(baseAddress.unsafelyUnwrapped).loadUnaligned(fromByteOffset: index, as: Vector.self)
    }

    @inline(__always)
    private func firstIndex(
        from start: Int, vector matches: (Vector) -> SIMDMask<SIMD16<Int8>>, scalar: (UInt8) -> Bool
    ) -> Int {
        var index = start
        while index &+ 32 <= count, !any(matches(vector(at: index)) .| matches(vector(at: index &+ 16))) {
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
        var (start, count) = (self, count)
        while count > 8 {
            if start.paddedWord(count: 8) & 0x8080_8080_8080_8080 != 0 { return false }
            (start, count) = (start + 8, count &- 8)
        }
        return start.paddedWord(count: count) & 0x8080_8080_8080_8080 == 0
    }

    /// False only if each of `count` bytes is below `limit`. It also looks at up to 16 bytes after them.
    @inline(__always)
    func mayHaveByte(atLeast limit: UInt8, count: Int) -> Bool {
        var index = 0
        repeat {
            let bytes = UnsafeRawPointer(self).loadUnaligned(fromByteOffset: index, as: SIMD16<UInt8>.self)
            if any(bytes .>= SIMD16<UInt8>(repeating: limit)) { return true }
            index &+= 16
        } while index < count
        return false
    }
}
