#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Any JSON, for the parts of a model that have no fixed shape. It is never converted or renamed.
///
/// `JSONEncoder` throws for a number that no Swift type holds exactly, such as one of more than 38 digits.
public enum JSONValue: Hashable, Sendable {
    /// `null`.
    case null
    /// `true` or `false`.
    case bool(Bool)
    /// A number, with every digit that the file gave it.
    case number(JSONNumber)
    /// A string.
    case string(String)
    /// An array.
    case array([JSONValue])
    /// An object. Of two members with one key, the first is kept.
    case object([String: JSONValue])

    /// The member with this key, or nil if there is none or this is not an object.
    ///
    /// Setting it adds or replaces the member, and nil removes it. A null becomes an object first. Any other value that is
    /// no object stays as it is.
    public subscript(key: String) -> JSONValue? {
        get { objectValue?[key] }
        _modify {
            var members = objectValue
            let mayBecomeObject = if case .null = self { true } else { false }
            // With no second reference to it, a member is changed in place.
            if members != nil { self = .null }
            var member = members?.removeValue(forKey: key)
            defer {
                if mayBecomeObject, member != nil { members = [:] }
                members?[key] = member
                if let members { self = .object(members) }
            }
            yield &member
        }
    }

    /// The element at this index, or nil if there is none or this is not an array.
    ///
    /// Setting it replaces the element, and nil removes it. If there is no such element, nothing changes.
    public subscript(index: Int) -> JSONValue? {
        get {
            guard let elements = arrayValue, elements.indices.contains(index) else { return nil }
            return elements[index]
        }
        _modify {
            var (elements, element) = (arrayValue ?? [], self[index])
            guard element != nil else {
                yield &element
                return
            }
            self = .null
            elements[index] = .null
            defer {
                if let element { elements[index] = element } else { elements.remove(at: index) }
                self = .array(elements)
            }
            yield &element
        }
    }

    /// The Boolean, if this is one.
    public var boolValue: Bool? { if case .bool(let value) = self { value } else { nil } }
    /// The number, if this is one.
    public var numberValue: JSONNumber? { if case .number(let value) = self { value } else { nil } }
    /// The string, if this is one.
    public var stringValue: String? { if case .string(let value) = self { value } else { nil } }
    /// The elements, if this is an array.
    public var arrayValue: [JSONValue]? { if case .array(let value) = self { value } else { nil } }
    /// The members, if this is an object.
    public var objectValue: [String: JSONValue]? { if case .object(let value) = self { value } else { nil } }
}

// The input decides how deep a value is, so none of these recurses without a bound.

extension JSONValue {
    /// Whether the two are the same JSON, whatever the order of their members and the spelling of their numbers.
    public static func == (left: JSONValue, right: JSONValue) -> Bool {
        var pending: [(JSONValue, JSONValue)] = []
        var next: (JSONValue, JSONValue)? = (left, right)
        while let pair = next {
            switch pair {
            case (.null, .null): break
            case (.bool(let left), .bool(let right)) where left == right: break
            case (.number(let left), .number(let right)) where left == right: break
            case (.string(let left), .string(let right)) where left == right: break
            case (.array(let left), .array(let right)) where left.count == right.count:
                pending += zip(left, right)
            case (.object(let left), .object(let right)) where left.count == right.count:
                for (key, value) in left {
                    guard let other = right[key] else { return false }
                    pending.append((value, other))
                }
            default: return false
            }
            next = pending.popLast()
        }
        return true
    }

    /// Hashes the value.
    public func hash(into hasher: inout Hasher) {
        var pending: [JSONValue] = []
        var next: JSONValue? = self
        while let value = next {
            switch value {
            case .null: hasher.combine(-1)
            case .bool(let bool): hasher.combine(bool)
            case .number(let number): hasher.combine(number)
            case .string(let string): hasher.combine(string)
            case .array(let elements):
                hasher.combine(elements.count)
                pending += elements
            case .object(let members):
                let sorted = members.sorted { $0.key < $1.key }
                hasher.combine(sorted.map(\.key))
                pending += sorted.map(\.value)
            }
            next = pending.popLast()
        }
    }
}

extension JSONValue: CustomStringConvertible {
    /// The value as compact JSON, with keys sorted.
    public var description: String {
        let text = try? TokenWriter.text { try write(to: &$0) }
        return text?.printable ?? "<there is not enough memory to print this value>"
    }

    func write(to tokens: inout TokenWriter) throws {
        enum Step {
            case key(String)
            case value(JSONValue)
            case end(Event.Kind)
        }
        // The last step comes first.
        var pending = [Step.value(self)]
        while let step = pending.popLast() {
            switch step {
            case .key(let key): try tokens.write(key: key)
            case .end(let kind): try tokens.close(kind)
            case .value(.null): try tokens.writeNull()
            case .value(.bool(let bool)): try tokens.write(bool)
            case .value(.number(let number)): try tokens.write(number: number.description)
            case .value(.string(let string)): try tokens.write(string)
            case .value(.array(let elements)):
                try tokens.open(.array)
                pending += [.end(.array)] + elements.reversed().map(Step.value)
            case .value(.object(let members)):
                try tokens.open(.object)
                pending +=
                    [.end(.object)] + members.sorted { $0.key > $1.key }.flatMap { [.value($0.value), .key($0.key)] }
            }
        }
    }
}

extension JSONValue: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral,
    ExpressibleByFloatLiteral, ExpressibleByStringLiteral, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
    /// Creates a Boolean.
    public init(booleanLiteral value: Bool) { self = .bool(value) }
    /// Creates a number.
    public init(integerLiteral value: Int) { self = .number(JSONNumber(value)) }
    /// Creates a number.
    public init(floatLiteral value: Double) { self = .number(JSONNumber(value)) }
    /// Creates a string.
    public init(stringLiteral value: String) { self = .string(value) }
    /// Creates an array.
    public init(arrayLiteral elements: JSONValue...) { self = .array(elements) }

    /// Creates an object.
    public init(dictionaryLiteral members: (String, JSONValue)...) {
        self = .object(Dictionary(members) { first, _ in first })
    }
}

#if FULL_FOUNDATION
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

extension JSONValue {
    /// The number, if this is exactly an integer that fits.
    public var intValue: Int? { numberValue?.intValue }
    /// The nearest `Double`, if this is a number within its range.
    public var doubleValue: Double? { numberValue?.doubleValue }
}
