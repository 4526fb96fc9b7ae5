#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A JSON number, kept as its digits so that none is lost. Two numbers are equal when their values are: `1.0 == 1`.
public struct JSONNumber: Sendable, CustomStringConvertible {
    /// The number as it was written, or for a form that only JSON5 has, as JSON writes it.
    public let description: String

    /// `text` is a JSON number, `NaN`, `Infinity` or `-Infinity`.
    init(validText text: String) {
        self.description = text
    }

    /// Creates a number from an integer.
    public init(_ value: some BinaryInteger) {
        self.init(validText: String(value))
    }

    /// Creates a number with the fewest digits that read back as `value`.
    public init(_ value: Double) {
        let nonFinite = value.isNaN ? "NaN" : value < 0 ? "-Infinity" : "Infinity"
        self.init(validText: value.isFinite ? value.description : nonFinite)
    }

    var isFinite: Bool { description.utf8.last?.isDigit == true }
}

extension JSONNumber: Hashable {
    /// One spelling for each value: the digits without outer zeros, and a power of ten.
    private var normalForm: String {
        let parts = description.utf8.split { $0 | 0x20 == UInt8(ascii: "e") }
        // An exponent too large to count with is compared as written.
        guard isFinite, let exponent = parts.count > 1 ? Int32(Substring(parts[1])) : 0 else { return description }
        let fractionLength = max(parts[0].drop { $0 != UInt8(ascii: ".") }.count - 1, 0)
        let digits = parts[0].filter(\.isDigit).drop { $0 == UInt8(ascii: "0") }
        guard let last = digits.lastIndex(where: { $0 != UInt8(ascii: "0") }) else { return "0" }
        let power = Int64(exponent) + Int64(digits.endIndex - last - 1 - fractionLength)
        return "\(description.hasPrefix("-") ? "-" : "")\(String(decoding: digits[...last], as: UTF8.self))e\(power)"
    }

    /// Whether the two numbers have exactly the same value.
    public static func == (left: JSONNumber, right: JSONNumber) -> Bool {
        left.description == right.description || left.normalForm == right.normalForm
    }

    /// Hashes the value, not its spelling.
    public func hash(into hasher: inout Hasher) {
        hasher.combine(normalForm)
    }
}

extension JSONNumber: ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
    /// Creates a number from a literal.
    public init(integerLiteral value: Int) { self.init(value) }
    /// Creates a number from a literal.
    public init(floatLiteral value: Double) { self.init(value) }
}

extension JSONNumber {
    /// The number, if it is exactly an integer that fits.
    public var intValue: Int? { integer() }
    /// The nearest `Double`, if the number is within its range.
    public var doubleValue: Double? { fractional() }
    /// The number to 38 digits, if it is within the range of `Decimal`.
    public var decimalValue: Decimal? { fractional() }

    private func integer<Integer: FixedWidthInteger>() -> Integer? {
        isFinite ? description.withBytes { NumberText($0).integer(truncating: false) } : nil
    }

    private func fractional<Scalar: FractionalScalar>() -> Scalar? {
        description.withBytes { isFinite ? .nearest(to: NumberText($0)) : .nonFinite(NumberText($0).nonFiniteValue) }
    }

    /// The number in the plainest Swift type that holds it exactly, if there is one.
    var exactValue: (any Codable)? {
        if let integer = intValue { return integer }
        if let unsigned: UInt64 = integer() { return unsigned }
        if let double = exactFraction { return double }
        if let decimal = decimalValue, JSONNumber(validText: decimal.description) == self { return decimal }
        return nil
    }

    /// The number, if it is not written as an integer and a `Double` prints with the same value.
    var exactFraction: Double? {
        guard !description.utf8.dropFirst().allSatisfy(\.isDigit), let double = doubleValue else { return nil }
        return JSONNumber(double) == self ? double : nil
    }
}
