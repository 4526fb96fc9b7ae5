import Foundation
import StreamDecode

/// Swift types that hold some numbers and strings with nothing lost.
struct ScalarTypes: OptionSet {
    let rawValue: UInt8

    static let int: ScalarTypes = ScalarTypes(rawValue: 1)
    static let double: ScalarTypes = ScalarTypes(rawValue: 2)
    static let decimal: ScalarTypes = ScalarTypes(rawValue: 4)
    static let date: ScalarTypes = ScalarTypes(rawValue: 8)
    static let all: ScalarTypes = [.int, .double, .decimal, .date]

    private static let dateDecoder: StreamDecoder = {
        var decoder = StreamDecoder()
        (decoder.parser, decoder.dateDecodingStrategy) = (.builtIn, .automatic)
        return decoder
    }()

    /// The plainest of the types for numbers.
    var numberType: String? {
        contains(.int) ? "Int" : contains(.double) ? "Double" : contains(.decimal) ? "Decimal" : nil
    }

    /// `text` is a JSON number, `NaN` or an infinity.
    mutating func narrow(toNumber text: String) {
        remove(.date)
        if contains(.int), Int(text) == nil { remove(.int) }
        let hasExponent = text.utf8.contains { $0 | 0x20 == UInt8(ascii: "e") }
        guard 0x30...0x39 ~= text.utf8.last ?? 0 else { return subtract(.decimal) }
        // Both types hold 15 digits.
        guard text.utf8.count > 15 || hasExponent else { return }
        let digits = Self.significantDigits(of: text)
        if contains(.double), !Self.double(Double(text) ?? .nan, has: digits) { remove(.double) }
        if contains(.decimal), digits.count > 38 || !digits.isEmpty && !(1e-80...1e80 ~= abs(Double(text) ?? 0)) {
            remove(.decimal)
        }
    }

    mutating func narrow(toString text: String) {
        guard !isEmpty else { return }
        if Self.isPlainNumber(text) { return narrow(toNumber: text) }
        self = contains(.date) && Self.isDate(text) ? .date : []
    }

    /// Whether the text says no more than its value: `01234` and `+49` do.
    private static func isPlainNumber(_ text: String) -> Bool {
        let parts = text.utf8.dropFirst(text.utf8.first == 0x2D ? 1 : 0).split(
            separator: 0x2E, omittingEmptySubsequences: false)
        return parts.count <= 2 && parts.allSatisfy { !$0.isEmpty && $0.allSatisfy { 0x30...0x39 ~= $0 } }
            && (parts[0].count == 1 || parts[0].first != 0x30)
    }

    /// It starts with an ISO day or has a month's name, since versions and codes can look like other dates.
    private static func isDate(_ text: String) -> Bool {
        guard 10...64 ~= text.utf8.count else { return false }
        let bytes = Array(text.utf8)
        guard bytes[4] == 0x2D && bytes[7] == 0x2D || bytes.count(where: { $0 >= 0x41 }) >= 3 else { return false }
        guard let date = try? dateDecoder.decode(Date.self, from: .string(JSONValue.string(text).description)) else {
            return false
        }
        // A `Date` keeps microseconds for a century around 2001, and has no leap seconds.
        let fraction = bytes.drop { $0 != 0x2E }.dropFirst().prefix { 0x30...0x39 ~= $0 }
        return fraction.dropFirst(abs(date.timeIntervalSinceReferenceDate) < 4e9 ? 6 : 3).allSatisfy { $0 == 0x30 }
            && !bytes.indices.contains { bytes[$0...].starts(with: ":60".utf8) }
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
