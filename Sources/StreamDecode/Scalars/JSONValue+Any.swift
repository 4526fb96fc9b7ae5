#if FULL_FOUNDATION
import Foundation

extension JSONValue {
    /// The value as `NSNull`, `Bool`, `String`, `[Any]` or `[String: Any]`, or as a number: `Int` or `UInt64` if it is
    /// written as an integer, and otherwise `Double`. An integer past `UInt64` is a `Decimal`, and a number that fits
    /// none of these stays a ``JSONNumber``.
    public var anyValue: Any { anyValue(numbers: \.anyValue) }

    /// The same, but a fraction that a `Double` would round is a `Decimal`.
    var exactAnyValue: Any {
        anyValue { number in
            guard let decimal = number.exactValue as? Decimal else { return number.anyValue }
            return decimal
        }
    }

    private func anyValue(numbers convert: (JSONNumber) -> Any) -> Any {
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
            case .number(let number): converted.append(convert(number))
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
    fileprivate var anyValue: Any { (isWrittenAsInteger ? exactValue : doubleValue) ?? self }
}
#endif
