// Decimal digits, eight at a time. Each call needs room for eight bytes more than it keeps.
extension OutputCursor {
    private static var zeros: UInt64 { 0x3030_3030_3030_3030 }

    @inline(__always)
    mutating func put(digitsOf value: UInt64) {
        guard value >= 1_000_000_000 else {
            guard value >= 100_000_000 else { return put(leadingDigitsOf: value) }
            let first = UInt32(truncatingIfNeeded: value) / 100_000_000
            put(UInt8(truncatingIfNeeded: first) | 0x30)
            return put(last: 8, digitsOf: value &- UInt64(first) &* 100_000_000)
        }
        self = putting(digitsOf: value)
    }

    /// Like the `put` above, where most numbers are small, which leaves the caller more registers.
    @inline(__always)
    mutating func put(likelyFewDigitsOf value: UInt64) {
        if value < 10_000 { put(fewDigitsOf: value) } else { self = putting(digitsOf: value) }
    }

    @inline(never)
    private func putting(digitsOf value: UInt64) -> OutputCursor {
        var cursor = self
        let upper = value / 100_000_000
        if upper >= 100_000_000 {
            cursor.put(fewDigitsOf: upper / 100_000_000)
            cursor.put(last: 8, digitsOf: upper % 100_000_000)
        } else {
            cursor.put(leadingDigitsOf: upper > 0 ? upper : value)
        }
        if upper > 0 { cursor.put(last: 8, digitsOf: value % 100_000_000) }
        return cursor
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
        guard value >= 10_000 else { return put(fewDigitsOf: value) }
        let digits = Self.eightDigits(of: value)
        let zeroBits = digits.trailingZeroBitCount & 56
        put(word: digits &>> UInt64(truncatingIfNeeded: zeroBits) | Self.zeros, keeping: 8 &- zeroBits &>> 3)
    }

    /// Like the `put` above, below 10⁴, where every constant fits an instruction.
    @inline(__always)
    private mutating func put(fewDigitsOf value: UInt64) {
        let value = UInt32(truncatingIfNeeded: value)
        let pairs = value &<< 16 &- ((value &* 5243) &>> 19) &* (100 &<< 16 &- 1)
        let digits = pairs &<< 8 &- ((pairs &* 103) &>> 10 & 0x000F_000F) &* (10 &<< 8 &- 1)
        // The bit that is set keeps the one digit of 0.
        let zeroBits = (digits | 1 &<< 24).trailingZeroBitCount & 24
        put(word: UInt64(digits &>> UInt32(truncatingIfNeeded: zeroBits) | 0x3030_3030), keeping: 4 &- zeroBits &>> 3)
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
        let fours = value &<< 32 &- upper &* (10_000 &<< 32 &- 1)
        let hundreds = (fours &* 5243) &>> 19 & 0x0000_007F_0000_007F
        let pairs = fours &<< 16 &- hundreds &* (100 &<< 16 &- 1)
        let tens = (pairs &* 103) &>> 10 & 0x000F_000F_000F_000F
        return pairs &<< 8 &- tens &* (10 &<< 8 &- 1)
    }
}
