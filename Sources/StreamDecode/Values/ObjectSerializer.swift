#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Writes a Foundation or Swift collection as JSON text. `JSONSerialization` would trap on what it cannot write.
struct ObjectSerializer {
    /// Deep enough for the default limit to speak first, and a stop for a collection that holds itself.
    private static let maxDepth: Int = 1024
    private let allowsNonFiniteNumbers: Bool
    private var standIns: [StandIn] = []
    private var path: [JSONPath.Component] = []

    static func json(for object: Any, syntax: SyntaxOptions) throws -> (text: Data, standIns: [StandIn]) {
        var serializer = ObjectSerializer(allowsNonFiniteNumbers: syntax.contains(.nonFiniteNumbers))
        let text = try TokenWriter.text { try serializer.write(object, to: &$0) }
        return (Data(text.utf8), serializer.standIns)
    }

    private mutating func write(_ value: Any, to tokens: inout TokenWriter) throws {
        guard path.count <= Self.maxDepth else { throw failure("The object nests more than \(Self.maxDepth) deep.") }
        guard !Stack.isNearlyFull else { throw Fault.outOfStack.error(at: JSONPath(path)) }
        let value = Self.unwrapped(value)
        if let scalar = Self.jsonValue(of: value) {
            let isRefused = !allowsNonFiniteNumbers && scalar.numberValue?.isFinite == false
            try isRefused ? write(standIn: .nonFiniteNumber, to: &tokens) : scalar.write(to: &tokens)
        } else if let members = value as? [String: Any] {
            try write(members.sorted { $0.key < $1.key }.map { (.key($0.key), $0.value) }, in: .object, to: &tokens)
        } else if let elements = value as? [Any] {
            try write(elements.enumerated().map { (.index($0.offset), $0.element) }, in: .array, to: &tokens)
        } else {
            #if !FULL_FOUNDATION
            // As a stand-in, a lenient decoder would replace each of `JSONSerialization`'s numbers with a default.
            if Reflection.isFoundationClass(type(of: value)) {
                throw failure("To read a \(type(of: value)), build StreamDecode with its trait FullFoundation.")
            }
            #endif
            try write(standIn: Self.standIn(for: value), to: &tokens)
        }
    }

    private mutating func write(standIn: StandIn, to tokens: inout TokenWriter) throws {
        try StandIn.json(number: standIns.count).withBytes { try tokens.write(json: $0) }
        standIns.append(standIn)
    }

    private static func standIn(for value: Any) -> StandIn {
        switch value {
        case let date as Date: .date(date)
        case let url as URL: .url(url)
        case let data as Data: .data(data)
        default: .other(typeName: String(describing: type(of: value)))
        }
    }

    private mutating func write(
        _ children: [(JSONPath.Component, Any)], in kind: Event.Kind, to tokens: inout TokenWriter
    ) throws {
        try tokens.open(kind)
        for (component, child) in children {
            if let key = component.key { try tokens.write(key: key) }
            path.append(component)
            try write(child, to: &tokens)
            path.removeLast()
        }
        try tokens.close(kind)
    }

    /// The value inside any optionals and `AnyHashable`s, through which its own type cannot be seen.
    private static func unwrapped(_ value: Any) -> Any {
        var value = value
        while true {
            if type(of: value) is any AnyOptional.Type {
                value = Mirror(reflecting: value).children.first?.value ?? JSONValue.null
            } else if type(of: value) == AnyHashable.self, let box = value as? AnyHashable {
                value = box.base
            } else {
                return value
            }
        }
    }

    /// Nil for a collection, and for what JSON has no form for.
    private static func jsonValue(of value: Any) -> JSONValue? {
        // A cast would bridge numbers to Booleans, or a whole collection, so the value's own type is asked for first.
        #if FULL_FOUNDATION
        if type(of: value) is NSNumber.Type, let number = value as? NSNumber { return jsonValue(ofNumber: number) }
        if type(of: value) is NSNull.Type { return .null }
        #endif
        if type(of: value) == Float.self, let float = value as? Float, float.isFinite { return number(float) }
        switch value {
        case let string as String: return .string(string)
        case let integer as any BinaryInteger: return number(integer)
        case let float as any BinaryFloatingPoint: return .number(JSONNumber(Double(float)))
        case let bool as Bool where type(of: value) == Bool.self: return .bool(bool)
        case let decimal as Decimal: return number(decimal)
        case let number as JSONNumber: return .number(number)
        default: return value as? JSONValue
        }
    }

    #if FULL_FOUNDATION
    private static func jsonValue(ofNumber boxed: NSNumber) -> JSONValue {
        if type(of: boxed) == type(of: NSNumber(value: true)) { return .bool(boxed.boolValue) }
        if let decimal = boxed as? NSDecimalNumber { return number(decimal.decimalValue) }
        switch Unicode.Scalar(UInt8(boxed.objCType.pointee)) {
        case "f" where boxed.floatValue.isFinite: return number(boxed.floatValue)
        case "f", "d": return .number(JSONNumber(boxed.doubleValue))
        case "Q", "L": return number(boxed.uint64Value)
        default: return number(boxed.int64Value)
        }
    }
    #endif

    private static func number(_ value: some CustomStringConvertible) -> JSONValue {
        .number(JSONNumber(validText: value.description))
    }

    private func failure(_ message: String) -> DecodingError {
        .dataCorrupted(Location(path).context(message))
    }
}
