import Foundation

/// Swift types that hold some numbers and strings with nothing lost.
struct ScalarTypes: OptionSet {
    let rawValue: UInt8

    static let int: ScalarTypes = ScalarTypes(rawValue: 1)
    static let double: ScalarTypes = ScalarTypes(rawValue: 2)
    static let decimal: ScalarTypes = ScalarTypes(rawValue: 4)
    static let unsigned: ScalarTypes = ScalarTypes(rawValue: 8)
    static let numbers: ScalarTypes = [.int, .unsigned, .double, .decimal]
    static let all: ScalarTypes = ScalarTypes(DateStyle.allCases.map(ScalarTypes.init(dates:))).union(.numbers)

    /// The plainest of the types for numbers.
    var numberType: String? {
        contains(.int)
            ? "Int"
            : contains(.unsigned) ? "UInt64" : contains(.double) ? "Double" : contains(.decimal) ? "Decimal" : nil
    }

    /// Those that write each of the strings again from its `Date`.
    var dateStyles: [DateStyle] { DateStyle.allCases.filter { contains(ScalarTypes(dates: $0)) } }

    /// `text` is a JSON number, `NaN` or an infinity.
    mutating func narrow(toNumber text: String) {
        formIntersection(.numbers)
        if contains(.int), Int(text) == nil { remove(.int) }
        if contains(.unsigned), UInt64(text) == nil { remove(.unsigned) }
        let hasExponent = text.utf8.contains { $0 | 0x20 == UInt8(ascii: "e") }
        guard 0x30...0x39 ~= text.utf8.last ?? 0 else { return subtract(.decimal) }
        // Both types hold 15 digits.
        guard text.utf8.count > 15 || hasExponent else { return }
        let digits = Self.significantDigits(of: text)
        // A `Double` that holds a long integer is still written with fewer digits and an exponent.
        let isLongInteger = !hasExponent && !text.utf8.contains(0x2E) && abs(Double(text) ?? 0) >= 0x1p53
        if contains(.double), isLongInteger || !Self.double(Double(text) ?? .nan, has: digits) { remove(.double) }
        if contains(.decimal), digits.count > 38 || !digits.isEmpty && !(1e-80...1e80 ~= abs(Double(text) ?? 0)) {
            remove(.decimal)
        }
    }

    mutating func narrow(toString text: String) {
        guard !isEmpty else { return }
        if Self.isPlainNumber(text) { return narrow(toNumber: text) }
        self = ScalarTypes(dateStyles.filter { $0.keeps(text) }.map(ScalarTypes.init(dates:)))
    }

    /// Whether the text says no more than its value: `01234` and `+49` do.
    private static func isPlainNumber(_ text: String) -> Bool {
        let parts = text.utf8.dropFirst(text.utf8.first == 0x2D ? 1 : 0).split(
            separator: 0x2E, omittingEmptySubsequences: false)
        return parts.count <= 2 && parts.allSatisfy { !$0.isEmpty && $0.allSatisfy { 0x30...0x39 ~= $0 } }
            && (parts[0].count == 1 || parts[0].first != 0x30)
    }

    private static func significantDigits(of text: String) -> [UInt8] {
        var digits = Array(
            text.utf8.prefix { $0 | 0x20 != UInt8(ascii: "e") }.drop { $0 <= 0x30 }.filter { $0 != 0x2E })
        while digits.last == 0x30 { digits.removeLast() }
        return digits
    }

    /// Whether the value can be printed with these digits again.
    private static func double(_ value: Double, has digits: [UInt8]) -> Bool {
        if digits.isEmpty || value.isNormal && digits.count <= 15 { return true }
        guard value.isFinite, digits.count <= 60 else { return false }
        return significantDigits(of: value.description) == digits
            || significantDigits(of: String(format: "%.\(digits.count - 1)e", value)) == digits
    }
}

extension ScalarTypes {
    fileprivate init(dates style: DateStyle) { self.init(rawValue: 16 << style.rawValue) }
}
