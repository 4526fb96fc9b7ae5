#if arch(x86_64) && !PORTABLE_VECTORS
internal import _Builtin_intrinsics.intel
#endif

/// Sixteen bytes that are compared at once: with SSE2 on x86-64, NEON on arm64, and one by one elsewhere.
///
/// The define `PORTABLE_VECTORS` gives x86-64 the code of the others, so that it can be tested there.
struct ByteVector {
    /// The bytes that passed a comparison.
    struct Matches {
        fileprivate let mask: SIMDMask<SIMD16<Int8>>

        @inline(__always)
        var isEmpty: Bool { first == nil }

        /// The index of the first match.
        var first: Int? {
            @inline(__always) get {
                var indices = indices
                return indices.next()
            }
        }

        var indices: Indices {
            @inline(__always) get {
                #if arch(x86_64) && !PORTABLE_VECTORS
                let bits = UInt32(truncatingIfNeeded: _mm_movemask_epi8(unsafeBitCast(mask, to: __m128i.self)))
                return Indices(bits: UInt64(bits), shift: 0)
                #else
                // Neither Swift nor NEON has a bit for each byte. Narrowing pairs of bytes gives four, in one word.
                let pairs = unsafeBitCast(mask, to: SIMD8<UInt16>.self)
                let nibbles = unsafeBitCast(SIMD8<UInt8>(truncatingIfNeeded: pairs &>> 4), to: UInt64.self)
                return Indices(bits: nibbles & 0x1111_1111_1111_1111, shift: 2)
                #endif
            }
        }

        /// Whether one of these comes before the first of `others`, or there is one and `others` has none.
        @inline(__always)
        func precede(_ others: Matches) -> Bool {
            let bits = others.indices.bits
            return indices.bits & (bits ^ (bits &- 1)) != 0
        }

        /// 255 for each match, and 0 for the other bytes.
        var lanes: SIMD16<UInt8> { unsafeBitCast(mask, to: SIMD16<UInt8>.self) }

        @inline(__always)
        static func | (left: Matches, right: Matches) -> Matches { Matches(mask: left.mask .| right.mask) }
        @inline(__always)
        static func & (left: Matches, right: Matches) -> Matches { Matches(mask: left.mask .& right.mask) }
        @inline(__always)
        static func ^ (left: Matches, right: Matches) -> Matches { Matches(mask: left.mask .^ right.mask) }
        @inline(__always)
        static prefix func ! (matches: Matches) -> Matches { Matches(mask: .!matches.mask) }
    }

    /// The indices of some matches, in order.
    struct Indices {
        /// One for each match, at its index shifted left by `shift`.
        fileprivate var bits: UInt64
        fileprivate let shift: Int

        @inline(__always)
        mutating func next() -> Int? {
            guard bits != 0 else { return nil }
            defer { bits &= bits &- 1 }
            return bits.trailingZeroBitCount &>> shift
        }
    }

    static var count: Int { 16 }

    let lanes: SIMD16<UInt8>

    // Comparisons become vector instructions only between two vectors, not between a vector and a scalar.

    @inline(__always)
    func matches(_ byte: UInt8) -> Matches { Matches(mask: lanes .== SIMD16(repeating: byte)) }
    @inline(__always)
    func matches(_ other: ByteVector) -> Matches { Matches(mask: lanes .== other.lanes) }
    @inline(__always)
    func matches(below limit: UInt8) -> Matches { Matches(mask: lanes .< SIMD16(repeating: limit)) }
    @inline(__always)
    func matches(atLeast limit: UInt8) -> Matches { Matches(mask: lanes .>= SIMD16(repeating: limit)) }

    @inline(__always)
    func matches(_ range: ClosedRange<UInt8>) -> Matches {
        ByteVector(lanes: lanes &- SIMD16(repeating: range.lowerBound))
            .matches(below: range.upperBound &- range.lowerBound &+ 1)
    }
}

extension ByteVector {
    @inline(__always)
    init(repeating byte: UInt8) { self.lanes = SIMD16(repeating: byte) }

    @inline(__always)
    init(words: (low: UInt64, high: UInt64)) {
        self.lanes = unsafeBitCast(SIMD2(words.low.littleEndian, words.high.littleEndian), to: SIMD16<UInt8>.self)
    }
}

extension Bytes {
    /// The index of the first byte from `start` on that passes a test, given for a vector and for a byte; or `count`.
    @inline(__always)
    func firstIndex(from start: Int, vector matches: (ByteVector) -> ByteVector.Matches, byte passes: (UInt8) -> Bool)
        -> Int
    {
        var index = start
        while index &+ 32 <= count, (matches(vector(at: index)) | matches(vector(at: index &+ 16))).isEmpty {
            index &+= 32
        }
        while index < count, !passes(self[index]) { index &+= 1 }
        return index
    }

    func count(of byte: UInt8) -> Int {
        // The C library finds much sooner that there is none.
        guard var index = self.index(ofByte: byte) else { return 0 }
        var total = 0
        while index &+ 64 <= count {
            // Subtracting 255 adds 1, and a lane holds up to 255 matches.
            var lanes = SIMD16<UInt8>.zero
            let end = Swift.min(count &- 63, index &+ 64 &* 63)
            while index < end {
                for part in 0..<4 { lanes &-= vector(at: index &+ part &* 16).matches(byte).lanes }
                index &+= 64
            }
            total &+= Int(SIMD16<UInt16>(truncatingIfNeeded: lanes).wrappedSum())
        }
        return self[index...].reduce(total) { $0 &+ ($1 == byte ? 1 : 0) }
    }
}
