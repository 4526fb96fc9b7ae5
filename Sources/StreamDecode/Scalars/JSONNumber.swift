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
