#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// The table of conversions between scalars, with each scalar's empty value.
protocol CoercibleScalar: JSONScalar {
    /// The value of a token of another type, if nothing is lost or guessed. A `Mapper` does this unasked.
    static func converted(_ token: ScalarToken) -> Self?
    /// The conversions that lose or guess something, and so must be asked for.
    static func coerced(_ token: ScalarToken) -> Self?
    static var empty: Self { get }

    // These three are requirements so that they are specialised, and make no optional in generic code.

    static func exact(_ token: ScalarToken, otherwise: () throws -> Self) throws -> Self
    static func converted(_ token: ScalarToken, otherwise: () throws -> Self) throws -> Self
    /// The elements of a whole array, or nil unless all are exact.
    static func exactElements(ofArrayAt index: Int, in events: EventView) -> [Self]?
}

extension CoercibleScalar {
    static func exact(_ token: ScalarToken, otherwise: () throws -> Self) throws -> Self {
        try exact(token) ?? otherwise()
    }

    static func converted(_ token: ScalarToken, otherwise: () throws -> Self) throws -> Self {
        try converted(token) ?? otherwise()
    }

    static func exactElements(ofArrayAt index: Int, in events: EventView) -> [Self]? {
        let elements = events.children(ofValueAt: index)
        var values: [Self] = []
        values.reserveCapacity(elements.count)
        for element in elements {
            guard let value = exact(events.token(at: element)) else { return nil }
            values.append(value)
        }
        return values
    }
}

extension ScalarToken {
    /// Calls `body` with the number that the token is, or that its string holds.
    func withNumber<Value>(_ body: (NumberText) -> Value?) -> Value? {
        switch kind {
        case .number: body(NumberText(bytes))
        case .string: text.withUnescapedBytes { NumberText(validating: $0).flatMap(body) }
        default: nil
        }
    }
}

extension String: CoercibleScalar {
    static var empty: String { "" }

    static func converted(_ token: ScalarToken) -> String? {
        token.kind == .number || token.kind == .nonFiniteNumber ? JSONNumber(token).description : nil
    }

    static func coerced(_ token: ScalarToken) -> String? { Bool.exact(token)?.description }
}

extension Bool: CoercibleScalar {
    static var empty: Bool { false }

    static func converted(_ token: ScalarToken) -> Bool? {
        if let number = Int.exact(token) { return number == 0 || number == 1 ? number == 1 : nil }
        switch String.exact(token)?.lowercased() {
        case "true", "t", "yes", "y", "on", "1": return true
        case "false", "f", "no", "n", "off", "0": return false
        default: return nil
        }
    }

    static func coerced(_ token: ScalarToken) -> Bool? { token.kind == .number ? true : nil }
}

extension CoercibleScalar where Self: Numeric {
    static var empty: Self { 0 }

    fileprivate static func fromBool(_ token: ScalarToken) -> Self? {
        Bool.exact(token).map { $0 ? 1 : 0 }
    }
}

extension CoercibleScalar where Self: FixedWidthInteger {
    static func converted(_ token: ScalarToken) -> Self? { token.withNumber { $0.integer(truncating: false) } }

    static func coerced(_ token: ScalarToken) -> Self? {
        token.withNumber { $0.integer(truncating: true) } ?? fromBool(token)
    }
}

extension CoercibleScalar where Self: FractionalScalar & Numeric {
    static func converted(_ token: ScalarToken) -> Self? { token.withNumber(nearest) ?? fromWord(token) }
    static func coerced(_ token: ScalarToken) -> Self? { fromBool(token) }

    /// As protobuf and BigQuery write them. `Decimal` has no infinities, and its NaN is an error value.
    private static func fromWord(_ token: ScalarToken) -> Self? {
        guard Self.self != Decimal.self else { return nil }
        switch String.exact(token) {
        case "NaN": return nonFinite(.nan)
        case "Infinity": return nonFinite(.infinity)
        case "-Infinity": return nonFinite(-.infinity)
        default: return nil
        }
    }
}

extension Int: CoercibleScalar {}
extension Int8: CoercibleScalar {}
extension Int16: CoercibleScalar {}
extension Int32: CoercibleScalar {}
extension Int64: CoercibleScalar {}
@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Int128: CoercibleScalar {}
extension UInt: CoercibleScalar {}
extension UInt8: CoercibleScalar {}
extension UInt16: CoercibleScalar {}
extension UInt32: CoercibleScalar {}
extension UInt64: CoercibleScalar {}
@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension UInt128: CoercibleScalar {}
extension Double: CoercibleScalar {}
extension Float: CoercibleScalar {}
#if FULL_FOUNDATION
extension CGFloat: CoercibleScalar {}
#endif
extension Decimal: CoercibleScalar {}
