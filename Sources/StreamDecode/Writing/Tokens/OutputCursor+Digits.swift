// Decimal digits, eight at a time. Each call needs room for eight bytes more than it keeps.
extension OutputCursor {
    private static var zeros: UInt64 { 0x3030_3030_3030_3030 }

    @inline(__always)
    mutating func put(digitsOf value: UInt64) {
        let width = value < 100_000_000 ? 0 : value < 10_000_000_000_000_000 ? 8 : 16
        let first = width == 0 ? value : width == 8 ? value / 100_000_000 : value / 10_000_000_000_000_000
        let digits = Self.eightDigits(of: first)
        // The bit that is set keeps the one digit of 0.
        let zeroBits = (digits | 1 &<< 56).trailingZeroBitCount & 56
        put(word: digits &>> UInt64(truncatingIfNeeded: zeroBits) | Self.zeros, keeping: 8 &- zeroBits &>> 3)
        if width == 16 { put(last: 8, digitsOf: value / 100_000_000 % 100_000_000) }
        if width > 0 { put(last: 8, digitsOf: value % 100_000_000) }
    }

    /// With zeros in front, to a width of 1 to 24.
    @inline(__always)
    mutating func put(digitsOf value: UInt64, width: Int) {
        if width > 16 { put(last: width &- 16, digitsOf: value / 10_000_000_000_000_000) }
        if width > 8 { put(last: min(width &- 8, 8), digitsOf: value / 100_000_000 % 100_000_000) }
        put(last: min(width, 8), digitsOf: value % 100_000_000)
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
        let fours = value / 10_000 | (value % 10_000) &<< 32
        let hundreds = (fours &* 5243) &>> 19 & 0x0000_007F_0000_007F
        let pairs = hundreds | (fours &- hundreds &* 100) &<< 16
        let tens = (pairs &* 103) &>> 10 & 0x000F_000F_000F_000F
        return tens | (pairs &- tens &* 10) &<< 8
    }
}
