/// Multiplies up to 19 digits by a power of ten with a single rounding, so the result is the nearest there is.
///
/// 10ⁿ is 5ⁿ · 2ⁿ, and 5²⁷ still fits 64 bits. So one full-width product or quotient gives the leading 63 bits
/// exactly, and setting the lowest bit when anything was cut off lets the conversion to floating point round as it
/// would have rounded the whole value. The power of two changes only the exponent.
enum DecimalScaling {
    static var maxPower: Int { 27 }

    /// For a power of up to 19.
    @inline(__always)
    static func tenTo(_ power: Int) -> UInt64 { powersOfFive[power] &<< UInt64(truncatingIfNeeded: power) }

    @inline(__always)
    static func fiveTo(_ power: Int) -> UInt64 { powersOfFive[power] }

    @inline(always)
    static func nearest<Value: MachineFloat>(_ digits: UInt64, timesTenTo power: Int) -> Value {
        guard digits != 0 else { return 0 }
        let leading: UInt64
        let isInexact: Bool
        let shift: Int
        if power >= 0 {
            // The product is under 2¹²⁷, so at most its low word is cut off.
            let (high, low) = digits.multipliedFullWidth(by: powersOfFive[power])
            shift = high == 0 ? Int(truncatingIfNeeded: low &>> 63) : 65 &- high.leadingZeroBitCount
            leading = shift == 0 ? low : high &<< (64 &- shift) | (low &>> 1) &>> (shift &- 1)
            isInexact = low.trailingZeroBitCount < shift
        } else {
            // 152,170 / 65,536 is log₂ 5, closely enough.
            let (digitsZeros, fivesZeros) = (digits.leadingZeroBitCount, 63 &- ((0 &- power) &* 152_170) &>> 16)
            shift = fivesZeros &- digitsZeros &- 62
            (leading, isInexact) = quotient(of: digits &<< digitsZeros, overFiveTo: 0 &- power, shiftedBy: fivesZeros)
        }
        let scale = Double(bitPattern: UInt64(truncatingIfNeeded: 1023 &+ shift &+ power) &<< 52)
        return Value(rounding: Int64(truncatingIfNeeded: leading | (isInexact ? 1 : 0)), times: scale)
    }

    /// 2⁶² · dividend / divisor, where both have their top bit set, so that it lies between 2⁶¹ and 2⁶³. The last few
    /// bits may be wrong where no rounding depends on them.
    @inline(__always)
    private static func quotient(of dividend: UInt64, overFiveTo power: Int, shiftedBy zeros: Int) -> (
        UInt64, isInexact: Bool
    ) {
        // This is twice the quotient, less something under 2. Rounding changes only at multiples of 512.
        let estimate = dividend.multipliedFullWidth(by: reciprocals[power]).high
        if 1...509 ~= estimate & 511 { return (estimate &>> 1, true) }
        let exact = (powersOfFive[power] &<< zeros).dividingFullWidth((high: dividend &>> 2, low: dividend &<< 62))
        return (exact.quotient, exact.remainder != 0)
    }

    /// 2¹²⁷ over each power of five with its top bit set, rounded down.
    private static let reciprocals: [UInt64] = [
        0, 0xCCCC_CCCC_CCCC_CCCC, 0xA3D7_0A3D_70A3_D70A, 0x8312_6E97_8D4F_DF3B, 0xD1B7_1758_E219_652B,
        0xA7C5_AC47_1B47_8423, 0x8637_BD05_AF6C_69B5, 0xD6BF_94D5_E57A_42BC, 0xABCC_7711_8461_CEFC,
        0x8970_5F41_36B4_A597, 0xDBE6_FECE_BDED_D5BE, 0xAFEB_FF0B_CB24_AAFE, 0x8CBC_CC09_6F50_88CB,
        0xE12E_1342_4BB4_0E13, 0xB424_DC35_095C_D80F, 0x901D_7CF7_3AB0_ACD9, 0xE695_94BE_C44D_E15B,
        0xB877_AA32_36A4_B449, 0x9392_EE8E_921D_5D07, 0xEC1E_4A7D_B695_61A5, 0xBCE5_0864_9211_1AEA,
        0x971D_A050_74DA_7BEE, 0xF1C9_0080_BAF7_2CB1, 0xC16D_9A00_9592_8A27, 0x9ABE_14CD_4475_3B52,
        0xF796_87AE_D3EE_C551, 0xC612_0625_7658_9DDA, 0x9E74_D1B7_91E0_7E48,
    ]

    private static let powersOfFive: [UInt64] = [
        1, 5, 25, 125, 625, 3125, 15625, 78125, 390_625, 1_953_125, 9_765_625, 48_828_125, 244_140_625, 1_220_703_125,
        6_103_515_625, 30_517_578_125, 152_587_890_625, 762_939_453_125, 3_814_697_265_625, 19_073_486_328_125,
        95_367_431_640_625, 476_837_158_203_125, 2_384_185_791_015_625, 11_920_928_955_078_125, 59_604_644_775_390_625,
        298_023_223_876_953_125, 1_490_116_119_384_765_625, 7_450_580_596_923_828_125,
    ]
}
