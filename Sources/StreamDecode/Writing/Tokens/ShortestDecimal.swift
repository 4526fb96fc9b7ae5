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
