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
