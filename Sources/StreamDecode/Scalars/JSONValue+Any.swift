#if FULL_FOUNDATION
import Foundation

extension JSONValue {
    /// The value as `NSNull`, `Bool`, `String`, `[Any]` or `[String: Any]`, or as a number that keeps every digit.
    ///
    /// A number is an `Int` or `UInt64` if it is written as an integer, and otherwise a `Double`. One that these would
    /// round is a `Decimal`, and one that a `Decimal` would round too stays a ``JSONNumber``.
    public var anyValue: Any {
        // The input decides how deep a value is, so this does not recurse. Children are converted before their container.
        var pending: [(value: JSONValue, hasChildren: Bool)] = [(self, false)]
        var converted: [Any] = []
        func takeChildren(_ count: Int) -> [Any] {
            defer { converted.removeLast(count) }
            return converted.suffix(count).reversed()
        }
        while let (value, hasChildren) = pending.popLast() {
            switch value {
            case .null: converted.append(NSNull())
            case .bool(let bool): converted.append(bool)
            case .string(let string): converted.append(string)
            case .number(let number): converted.append(number.anyValue)
            case .array(let elements) where hasChildren: converted.append(takeChildren(elements.count))
            case .array(let elements): pending += [(value, true)] + elements.map { ($0, false) }
            case .object(let members) where hasChildren:
                converted.append(Dictionary(uniqueKeysWithValues: zip(members.keys, takeChildren(members.count))))
            case .object(let members): pending += [(value, true)] + members.values.map { ($0, false) }
            }
        }
        return converted[0]
    }
}

extension Array where Element == JSONValue {
    /// The elements as plain Swift values; see ``JSONValue/anyValue``.
    public var anyValue: [Any] { map(\.anyValue) }
}

extension Dictionary where Value == JSONValue {
    /// The values as plain Swift values; see ``JSONValue/anyValue``.
    public var anyValue: [Key: Any] { mapValues(\.anyValue) }
}

extension JSONNumber {
    fileprivate var anyValue: Any {
        let exact: (any Codable)? = exactFraction ?? exactValue
        return exact ?? self
    }
}
#endif
