// Decimal digits, eight at a time. Each call needs room for eight bytes more than it keeps.
extension OutputCursor {
    private static var zeros: UInt64 { 0x3030_3030_3030_3030 }

    @inline(__always)
    mutating func put(digitsOf value: UInt64) {
        guard value >= 100_000_000 else { return put(leadingDigitsOf: value) }
        let upper = value / 100_000_000
        if upper >= 100_000_000 {
            put(leadingDigitsOf: upper / 100_000_000)
            put(last: 8, digitsOf: upper % 100_000_000)
        } else {
            put(leadingDigitsOf: upper)
        }
        put(last: 8, digitsOf: value % 100_000_000)
    }

    /// The digits after a point, without the zeros at their end. They must not all be zeros.
    @inline(__always)
    mutating func put(fraction: UInt64, width: Int) {
        var (fraction, width) = (fraction, width)
        while width > 8, fraction % 100_000_000 == 0 { (fraction, width) = (fraction / 100_000_000, width &- 8) }
        if width > 16 { put(last: width &- 16, digitsOf: fraction / 10_000_000_000_000_000) }
        if width > 8 {
            let upper = fraction / 100_000_000
            put(last: min(width &- 8, 8), digitsOf: width > 16 ? upper % 100_000_000 : upper)
        }
        let digits =
            Self.eightDigits(of: fraction % 100_000_000) &>> UInt64(truncatingIfNeeded: 64 &- min(width, 8) &* 8)
        put(word: digits | Self.zeros, keeping: 8 &- (digits | 1).leadingZeroBitCount &>> 3)
    }

    /// With zeros in front, to a width of 1 to 24.
    @inline(__always)
    mutating func put(digitsOf value: UInt64, width: Int) {
        if width > 16 { put(last: width &- 16, digitsOf: value / 10_000_000_000_000_000) }
        if width > 8 { put(last: min(width &- 8, 8), digitsOf: value / 100_000_000 % 100_000_000) }
        put(last: min(width, 8), digitsOf: value % 100_000_000)
    }

    /// For a number below 10⁸, without zeros in front.
    @inline(__always)
    private mutating func put(leadingDigitsOf value: UInt64) {
        let digits = value < 10_000 ? Self.digits(ofFours: value) &<< 32 : Self.eightDigits(of: value)
        // The bit that is set keeps the one digit of 0.
        let zeroBits = (digits | 1 &<< 56).trailingZeroBitCount & 56
        put(word: digits &>> UInt64(truncatingIfNeeded: zeroBits) | Self.zeros, keeping: 8 &- zeroBits &>> 3)
    }

    @inline(__always)
    private mutating func put(last count: Int, digitsOf value: UInt64) {
        put(
            word: Self.eightDigits(of: value) &>> UInt64(truncatingIfNeeded: 64 &- count &* 8) | Self.zeros,
            keeping: count)
    }

    /// The digits of a number below 10⁸, one in each byte, the first in the lowest. Each step halves all the groups of
    /// digits at once, and divides by multiplying.
    @inline(__always)
    private static func eightDigits(of value: UInt64) -> UInt64 {
        let upper = (value &* 109_951_163) &>> 40
        return digits(ofFours: value &<< 32 &- upper &* (10_000 &<< 32 &- 1))
    }

    /// The same for two numbers below 10⁴, one in each half of a word.
    @inline(__always)
    private static func digits(ofFours fours: UInt64) -> UInt64 {
        let hundreds = (fours &* 5243) &>> 19 & 0x0000_007F_0000_007F
        let pairs = fours &<< 16 &- hundreds &* (100 &<< 16 &- 1)
        let tens = (pairs &* 103) &>> 10 & 0x000F_000F_000F_000F
        return pairs &<< 8 &- tens &* (10 &<< 8 &- 1)
    }
}
