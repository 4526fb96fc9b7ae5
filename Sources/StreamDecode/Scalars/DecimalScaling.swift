/// Multiplies up to 19 digits by a power of ten with a single rounding, so the result is the nearest there is.
///
/// 10ⁿ is 5ⁿ · 2ⁿ, and 5²⁷ still fits 64 bits. So one full-width product or quotient gives the leading 63 bits
/// exactly, and setting the lowest bit when anything was cut off lets the conversion to floating point round as it
/// would have rounded the whole value. The power of two changes only the exponent.
enum DecimalScaling {
    static var maxPower: Int { 27 }

    @inline(__always)
    static func nearest<Value: MachineFloat>(_ digits: UInt64, timesTenTo power: Int) -> Value {
        guard digits != 0 else { return 0 }
        let fives = powersOfFive[abs(power)]
        let leading: UInt64
        let isInexact: Bool
        let shift: Int
        if power >= 0 {
            let product = UInt128(digits) &* UInt128(fives)
            shift = max(65 &- product.leadingZeroBitCount, 0)
            leading = UInt64(truncatingIfNeeded: product &>> UInt128(shift))
            isInexact = product.trailingZeroBitCount < shift
        } else {
            // With both top bits set, 2⁶² · dividend / divisor lies between 2⁶¹ and 2⁶³.
            let dividend = digits &<< UInt64(truncatingIfNeeded: digits.leadingZeroBitCount)
            let divisor = fives &<< UInt64(truncatingIfNeeded: fives.leadingZeroBitCount)
            let (quotient, remainder) = divisor.dividingFullWidth((high: dividend &>> 2, low: dividend &<< 62))
            shift = fives.leadingZeroBitCount &- digits.leadingZeroBitCount &- 62
            leading = quotient
            isInexact = remainder != 0
        }
        let scale = Double(bitPattern: UInt64(truncatingIfNeeded: 1023 &+ shift &+ power) &<< 52)
        return Value(rounding: Int64(truncatingIfNeeded: leading | (isInexact ? 1 : 0)), times: scale)
    }

    private static let powersOfFive: [UInt64] = [
        1, 5, 25, 125, 625, 3125, 15625, 78125, 390_625, 1_953_125, 9_765_625, 48_828_125, 244_140_625, 1_220_703_125,
        6_103_515_625, 30_517_578_125, 152_587_890_625, 762_939_453_125, 3_814_697_265_625, 19_073_486_328_125,
        95_367_431_640_625, 476_837_158_203_125, 2_384_185_791_015_625, 11_920_928_955_078_125, 59_604_644_775_390_625,
        298_023_223_876_953_125, 1_490_116_119_384_765_625, 7_450_580_596_923_828_125,
    ]
}
