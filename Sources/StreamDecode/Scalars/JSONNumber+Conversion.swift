import Foundation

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
        if let double = doubleValue, !isWrittenAsInteger, JSONNumber(double) == self { return double }
        if let decimal = decimalValue, JSONNumber(validText: decimal.description) == self { return decimal }
        return nil
    }

    fileprivate var anyValue: Any { (isWrittenAsInteger ? exactValue : doubleValue) ?? self }

    private var isWrittenAsInteger: Bool { description.utf8.dropFirst().allSatisfy(\.isDigit) }
}

extension JSONValue {
    /// The number, if this is exactly an integer that fits.
    public var intValue: Int? { numberValue?.intValue }
    /// The nearest `Double`, if this is a number within its range.
    public var doubleValue: Double? { numberValue?.doubleValue }

    /// The value as `NSNull`, `Bool`, `String`, `[Any]` or `[String: Any]`, or as a number: `Int` or `UInt64` if it is
    /// written as an integer, and otherwise `Double`. An integer past `UInt64` is a `Decimal`, and a number that fits
    /// none of these stays a ``JSONNumber``.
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
