#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Converts a number from its digits, whatever the locale.
///
/// The text is an optional sign, digits with at most one point among them, and an optional exponent. That takes in
/// every JSON number, and numeric strings such as `+007.`. JSON5's `0x1F` leaves each fast path at its `x`.
struct NumberText {
    let bytes: Bytes

    /// `bytes` must have the form above, as every number event has.
    init(_ bytes: Bytes) {
        self.bytes = bytes
    }

    /// Checks text that did not come from the parser. White space around it is ignored.
    init?(validating text: Bytes) {
        let bytes = text.trimmed
        var index = 0
        @inline(__always) func take(_ one: Unicode.Scalar, _ other: Unicode.Scalar) -> Bool {
            guard index < bytes.count, bytes[index] == one.value || bytes[index] == other.value else { return false }
            index += 1
            return true
        }
        @inline(__always) func takeDigits() -> Int {
            let start = index
            while index < bytes.count, bytes[index].isDigit { index &+= 1 }
            return index - start
        }
        _ = take("+", "-")
        guard takeDigits() + (take(".", ".") ? takeDigits() : 0) > 0 else { return nil }
        if take("e", "E") {
            _ = take("+", "-")
            guard takeDigits() > 0 else { return nil }
        }
        guard index == bytes.count else { return nil }
        self.bytes = bytes
    }

    var isNegative: Bool { bytes[0] == UInt8(ascii: "-") }

    var isZero: Bool { fromHex { $0.isZero } ?? mantissa.allSatisfy { !$0.isDigit || $0 == 0x30 } }

    /// For the text `NaN` or `Infinity`, with any sign.
    var nonFiniteValue: Double { bytes.last == UInt8(ascii: "N") ? .nan : isNegative ? -.infinity : .infinity }

    var digitsStart: Int { bytes[0] < UInt8(ascii: ".") ? 1 : 0 }

    private var mantissa: Slice<Bytes> { bytes[digitsStart...].prefix { $0 | 0x20 != UInt8(ascii: "e") } }

    /// The exponent that starts at `index`, capped where no number of digits could make up for it.
    private func exponent(at index: Int) -> Int {
        guard index < bytes.count else { return 0 }
        let cap = min(1 << 40, Int64(Int.max / 2))
        let magnitude = Int(bytes[index...].reduce(0) { $1.isDigit ? min($0 * 10 + Int64($1 - 0x30), cap) : $0 })
        return bytes[index + 1] == UInt8(ascii: "-") ? -magnitude : magnitude
    }

    /// Reads digits into `value` and returns the index after them. The value wraps past 19 digits.
    @inline(__always)
    private func accumulateDigits(from start: Int, into value: inout UInt64) -> Int {
        var index = start
        while index < bytes.count, bytes[index].isDigit {
            value = value &* 10 &+ UInt64(bytes[index] &- 0x30)
            index &+= 1
        }
        return index
    }

    /// Like `accumulateDigits`, for a fraction or a long integer: eight digits at a time, and the rest at once if they
    /// end the number.
    @inline(__always)
    private func accumulateManyDigits(from start: Int, into value: inout UInt64) -> Int {
        var index = start
        while index &+ 8 <= bytes.count, let eight = Self.value(ofEightDigits: bytes.word(at: index)) {
            value = value &* 100_000_000 &+ eight
            index &+= 8
        }
        let rest = bytes.count &- index
        guard bytes.count >= 8, rest < 8 else { return accumulateDigits(from: index, into: &value) }
        // The last eight bytes, with zeros in place of those that have been read.
        let read = UInt64.max &>> UInt64(truncatingIfNeeded: rest &* 8)
        let last = bytes.word(at: bytes.count &- 8) & ~read | 0x3030_3030_3030_3030 & read
        guard let digits = Self.value(ofEightDigits: last) else { return accumulateDigits(from: index, into: &value) }
        value = value &* DecimalScaling.tenTo(rest) &+ digits
        return bytes.count
    }

    /// `word` holds eight bytes of a number, the first in its lowest. Returns nil unless all are digits.
    @inline(__always)
    private static func value(ofEightDigits word: UInt64) -> UInt64? {
        // Of the bytes that a number can hold, only digits have these bits so.
        guard word & 0x5050_5050_5050_5050 == 0x1010_1010_1010_1010 else { return nil }
        // Each step joins neighbours, leaving numbers of twice as many digits in lanes twice as wide.
        let ones = word & 0x0F0F_0F0F_0F0F_0F0F
        let pairs = (ones &* 10 &+ ones &>> 8) & 0x00FF_00FF_00FF_00FF
        let quads = (pairs &* 100 &+ pairs &>> 16) & 0x0000_FFFF_0000_FFFF
        return (quads &* 10_000 &+ quads &>> 32) & 0xFFFF_FFFF
    }

    // MARK: Integers

    /// Nil unless the number is up to 16 digits and nothing else. It has no loop whose end could be mispredicted.
    @inline(__always)
    static func value(ofShortDigits text: PaddedBytes) -> UInt64? {
        @inline(__always) func value(ofFirst count: Int) -> UInt64? {
            let zeros: UInt64 = 0x3030_3030_3030_3030
            return Self.value(ofEightDigits: (text.readable.word(at: 0) ^ zeros) &<< (64 &- count &* 8) ^ zeros)
        }
        guard text.count > 8 else { return value(ofFirst: text.count) }
        guard text.count <= 16, let high = value(ofFirst: text.count &- 8),
            let low = Self.value(ofEightDigits: text.bytes.word(at: text.count &- 8))
        else { return nil }
        return high &* 100_000_000 &+ low
    }

    /// The exact integer, or nil if it does not fit. A fraction is refused, or with `truncating` cut toward zero.
    @inline(__always)
    func integer<Integer: FixedWidthInteger>(truncating: Bool) -> Integer? {
        var magnitude: UInt64 = 0
        if bytes.count <= 18, accumulateManyDigits(from: digitsStart, into: &magnitude) == bytes.count {
            let value = Int64(truncatingIfNeeded: magnitude)
            return Integer(exactly: isNegative ? 0 &- value : value)
        }
        guard let magnitude: Integer.Magnitude = wholePart(truncating: truncating) else { return nil }
        guard isNegative, magnitude > 0 else { return Integer(exactly: magnitude) }
        return Integer.isSigned ? Integer(exactly: magnitude - 1).map { ~$0 } : nil
    }

    @inline(never)
    private func wholePart<Magnitude: FixedWidthInteger>(truncating: Bool) -> Magnitude? {
        if let value: Magnitude? = fromHex({ $0.wholePart(truncating: false) }) { return value }
        let mantissa = mantissa
        var wholeDigits = mantissa.prefix(while: \.isDigit).count + exponent(at: mantissa.endIndex)
        var value: Magnitude = 0
        func append(_ digit: UInt8) -> Bool {
            let product = value.multipliedReportingOverflow(by: 10)
            let sum = product.partialValue.addingReportingOverflow(Magnitude(digit))
            value = sum.partialValue
            wholeDigits -= 1
            return !product.overflow && !sum.overflow
        }
        for byte in mantissa where byte.isDigit {
            guard wholeDigits > 0 ? append(byte - 0x30) : truncating || byte == 0x30 else { return nil }
        }
        while wholeDigits > 0, value > 0 {
            guard append(0) else { return nil }
        }
        return value
    }

    // MARK: Fractions

    /// The nearest `Float` or `Double`, or nil if that would be infinite, or zero for a number that is not.
    @inline(__always)
    func binaryFloat<Value: MachineFloat>() -> Value? {
        guard let (digits, power) = shortForm else { return binaryFloatOfAnyLength() }
        let magnitude: Value = DecimalScaling.nearest(digits, timesTenTo: power)
        return magnitude.isFinite ? (isNegative ? -magnitude : magnitude) : nil
    }

    /// The magnitude as digits times a power of ten, if both are small.
    private var shortForm: (digits: UInt64, power: Int)? {
        @inline(__always) get {
            var digits: UInt64 = 0
            let start = digitsStart
            var end = accumulateDigits(from: start, into: &digits)
            var (digitCount, power) = (end &- start, 0)
            if end < bytes.count, bytes[end] == UInt8(ascii: ".") {
                let fractionStart = end &+ 1
                end = accumulateManyDigits(from: fractionStart, into: &digits)
                power = fractionStart &- end
                digitCount &-= power
            }
            if end < bytes.count {
                guard !isHex else { return nil }
                power &+= exponent(at: end)
            }
            return digitCount <= 19 && power.magnitude <= DecimalScaling.maxPower ? (digits, power) : nil
        }
    }

    @inline(never)
    private func binaryFloatOfAnyLength<Value: MachineFloat>() -> Value? {
        if isHex { return exactly(Value.init(exactly:), Value.init(exactly:)) }
        guard let value = Value(String(decoding: bytes, as: UTF8.self)), value.isFinite else { return nil }
        return value != 0 || isZero ? value : nil
    }

    /// The number rounded to `Decimal`'s 38 digits, or nil if it is out of range.
    var decimal: Decimal? {
        if let (digits, power) = shortForm, digits != 0 {
            return Decimal(sign: isNegative ? .minus : .plus, exponent: power, significand: Decimal(digits))
        }
        if isHex { return exactly(Decimal.init, Decimal.init) }
        if isZero { return 0 }
        guard abs(exponent(at: mantissa.endIndex)) <= Int16.max else { return nil }
        let value = Decimal(string: String(decoding: bytes, as: UTF8.self), locale: nil)
        return value?.isNormal == true ? value : nil
    }
}

// The numbers that only JSON5 has.
extension NumberText {
    var isHex: Bool { digitsStart &+ 1 < bytes.count && bytes[digitsStart &+ 1] | 0x20 == UInt8(ascii: "x") }

    /// The same number as JSON has it, or as `NaN`, `Infinity` or `-Infinity`.
    var plainText: String {
        if bytes.isNonFiniteWord { return JSONNumber(nonFiniteValue).description }
        var text = isHex ? decimalDigits : Array(bytes[digitsStart...])
        if let point = text.firstIndex(of: UInt8(ascii: ".")) {
            if text.dropFirst(point + 1).first?.isDigit != true { text.remove(at: point) }
            if point == 0 { text.insert(0x30, at: 0) }
        }
        return (isNegative ? "-" : "") + String(decoding: text, as: UTF8.self)
    }

    /// What `body` makes of a hexadecimal number's decimal form. Nil for any other number.
    func fromHex<Value>(_ body: (NumberText) -> Value) -> Value? {
        isHex ? plainText.withBytes { body(NumberText($0)) } : nil
    }

    /// Foundation takes a hexadecimal number for a fractional type only if it has 64 bits and needs no rounding.
    func exactly<Value>(_ signed: (Int64) -> Value?, _ unsigned: (UInt64) -> Value?) -> Value? {
        isNegative ? integer(truncating: false).flatMap(signed) : integer(truncating: false).flatMap(unsigned)
    }

    private var decimalDigits: [UInt8] {
        var lowestFirst: [UInt8] = [0]
        for byte in bytes.dropFirst(digitsStart + 2) {
            var carry = byte.hexDigitValue ?? 0
            for place in lowestFirst.indices {
                (carry, lowestFirst[place]) = (lowestFirst[place] * 16 + carry).quotientAndRemainder(dividingBy: 10)
            }
            if carry > 0 { lowestFirst += carry < 10 ? [carry] : [carry % 10, carry / 10] }
        }
        return lowestFirst.reversed().map { $0 + 0x30 }
    }
}

extension JSONNumber {
    @inline(__always)
    init(_ token: ScalarToken) {
        self.init(
            validText: token.event.isLoose
                ? NumberText(token.bytes).plainText : String(decoding: token.bytes, as: UTF8.self))
    }
}
