#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

// Numbers, spelled as `JSONEncoder` spells them.
extension TokenWriter {
    @inline(never)
    mutating func write(_ value: Int64) throws { try write(magnitude: value.magnitude, isNegative: value < 0) }

    @inline(never)
    mutating func write(_ value: UInt64) throws { try write(magnitude: value, isNegative: false) }

    @inline(never)
    mutating func write(finite value: Double) throws { try write(float: value) }

    @inline(never)
    mutating func write(finite value: Float) throws { try write(float: value) }

    mutating func write(finite value: Decimal) throws {
        let exponent = value.exponent
        guard -19...19 ~= exponent, let digits = value.shortSignificand, digits > 0 else {
            return try write(number: value.description)
        }
        let scale = DecimalScaling.tenTo(max(-exponent, 0))
        try buffer.append(upTo: OutputCursor.numberRoom) { cursor in
            if value.sign == .minus { cursor.put("-") }
            cursor.put(digitsOf: digits / scale)
            if exponent < 0 { cursor.put(".") }
            if exponent != 0 { cursor.put(digitsOf: digits % scale, width: abs(exponent)) }
            cursor.put(",")
        }
    }

    @inline(never)
    mutating func write(number text: String) throws {
        try text.withBytes { try write(json: $0) }
    }

    @inline(__always)
    private mutating func write(magnitude: UInt64, isNegative: Bool) throws {
        try buffer.append(upTo: OutputCursor.numberRoom) { $0.put(magnitude: magnitude, isNegative: isNegative) }
    }

    @inline(__always)
    private mutating func write(float value: some MachineFloat) throws {
        guard let decimal = ShortestDecimal(value.magnitude) else { return try write(described: value.description) }
        try buffer.append(upTo: OutputCursor.numberRoom) { $0.put(decimal, isNegative: value.sign == .minus) }
    }

    @inline(never)
    private mutating func write(described text: String) throws {
        try write(number: text.hasSuffix(".0") ? String(text.dropLast(2)) : text)
    }
}

// Each value is followed by its comma.
extension OutputCursor {
    static var numberRoom: Int { 56 }

    @inline(__always)
    mutating func put(magnitude: UInt64, isNegative: Bool) {
        if isNegative { put("-") }
        put(digitsOf: magnitude)
        put(",")
    }

    @inline(__always)
    mutating func put(_ decimal: ShortestDecimal, isNegative: Bool) {
        put(word: 0x2D, keeping: isNegative ? 1 : 0)
        put(likelyFewDigitsOf: decimal.whole)
        if decimal.fraction > 0 {
            put(".")
            put(fraction: decimal.fraction, width: decimal.fractionWidth)
        }
        put(",")
    }
}

/// The digits that `description` gives a floating-point number: the fewest that read back as it, and of those the
/// nearest. It covers the numbers that are written without an exponent, and makes no `String`.
///
/// The number is scaled by the first power of ten that puts its neighbours at least 1 away. All that lies less than
/// half way to them reads back as it. That stretch is shorter than 10, so it has at most one multiple of 10, which is
/// then the shortest; otherwise the nearest integer is. The scaling is exact in 128 bits.
struct ShortestDecimal {
    let whole: UInt64
    /// The digits after the point, of which there are `fractionWidth` with the zeros before and after them.
    private(set) var fraction: UInt64 = 0
    private(set) var fractionWidth: Int = 0

    /// Nil for a number that is out of range, and for the few that need a further rule.
    @inline(__always)
    init?<Value: MachineFloat>(_ magnitude: Value) {
        let leadingBit: UInt64 = 1 &<< UInt64(Value.significandBitCount)
        let value = Double(magnitude)
        guard value < Double(leadingBit &* 2) else { return nil }
        let truncated = Int64(value)
        self.whole = UInt64(truncatingIfNeeded: truncated)
        if Double(truncated) == value { return }
        guard value > 0.0001 else { return nil }

        // The number is `significand` over 2 to the power of `halvings`. 78,913 / 2¹⁸ is log₁₀ 2, closely enough.
        let significand = UInt64(truncatingIfNeeded: magnitude.significandBitPattern) | leadingBit
        let halvings = 1023 &+ Value.significandBitCount &- Int(truncatingIfNeeded: value.exponentBitPattern)
        fractionWidth = (halvings &* 78_913) &>> 18 &+ 1
        // In units of 1 over 2 to the power of `shift`, half way to a neighbour is `fives`.
        let fives = DecimalScaling.fiveTo(fractionWidth)
        let shift = UInt64(truncatingIfNeeded: halvings &- fractionWidth &+ 1)
        let (high, low) = (significand &* 2).multipliedFullWidth(by: fives)
        let (unit, floor) = (1 &<< shift as UInt64, high &<< (64 &- shift) | low &>> shift)
        let rest = low & (unit &- 1)

        let ten = floor / 10 &* 10
        let aboveTen = (floor &- ten) &<< shift | rest
        // The neighbour below a power of two is nearer than the one above, and a tie needs a rule of its own.
        guard significand != leadingBit || aboveTen == 0, rest &* 2 != unit else { return nil }
        // Which of the three it is cannot be predicted, so this is written to need no branch.
        var digits = floor &+ (rest &* 2) &>> shift
        digits = unit &* 10 &- aboveTen < fives ? ten &+ 10 : digits
        digits = aboveTen < fives ? ten : digits
        fraction = digits &- (whole &* fives) &<< UInt64(truncatingIfNeeded: fractionWidth)
    }
}
