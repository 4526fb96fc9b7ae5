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
    private var text: String = ""
    private var standIns: [StandIn] = []
    private var path: [JSONPath.Component] = []

    static func json(for object: Any, syntax: SyntaxOptions) throws -> (text: Data, standIns: [StandIn]) {
        var serializer = ObjectSerializer(allowsNonFiniteNumbers: syntax.contains(.nonFiniteNumbers))
        try serializer.write(object)
        return (Data(serializer.text.utf8), serializer.standIns)
    }

    private mutating func write(_ value: Any) throws {
        guard path.count <= Self.maxDepth else { throw failure("The object nests more than \(Self.maxDepth) deep.") }
        guard !Stack.isNearlyFull else { throw Fault.outOfStack.error(at: JSONPath(path)) }
        let value = Self.unwrapped(value)
        if let scalar = Self.text(ofScalar: value) {
            let isRefused = !allowsNonFiniteNumbers && ["NaN", "Infinity", "-Infinity"].contains(scalar)
            if isRefused { write(standIn: .nonFiniteNumber) } else { text += scalar }
        } else if let members = value as? [String: Any] {
            try write(members.sorted { $0.key < $1.key }.map { (.key($0.key), $0.value) }, between: "{", "}")
        } else if let elements = value as? [Any] {
            try write(elements.enumerated().map { (.index($0.offset), $0.element) }, between: "[", "]")
        } else {
            #if !FULL_FOUNDATION
            // As a stand-in, a lenient decoder would replace each of `JSONSerialization`'s numbers with a default.
            if Reflection.isFoundationClass(type(of: value)) {
                throw failure("To read a \(type(of: value)), build StreamDecode with its trait FullFoundation.")
            }
            #endif
            write(standIn: Self.standIn(for: value))
        }
    }

    private mutating func write(standIn: StandIn) {
        text += StandIn.json(number: standIns.count)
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

    private mutating func write(_ children: [(JSONPath.Component, Any)], between open: String, _ close: String) throws {
        text += open
        for (position, (component, child)) in children.enumerated() {
            if position > 0 { text += "," }
            if case .key(let key) = component { text += key.quotedAsJSON + ":" }
            path.append(component)
            try write(child)
            path.removeLast()
        }
        text += close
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

    private static func text(ofScalar value: Any) -> String? {
        // A cast would bridge numbers to Booleans, or a whole collection, so the value's own type is asked for first.
        #if FULL_FOUNDATION
        if type(of: value) is NSNumber.Type, let number = value as? NSNumber { return text(of: number) }
        if type(of: value) is NSNull.Type { return "null" }
        #endif
        if type(of: value) == Float.self, let float = value as? Float, float.isFinite { return float.description }
        switch value {
        case let string as String: return string.quotedAsJSON
        case let integer as any BinaryInteger: return integer.description
        case let float as any BinaryFloatingPoint: return JSONNumber(Double(float)).description
        case let bool as Bool where type(of: value) == Bool.self: return bool.description
        case is Decimal, is JSONValue, is JSONNumber: return (value as? any CustomStringConvertible)?.description
        default: return nil
        }
    }

    #if FULL_FOUNDATION
    private static func text(of number: NSNumber) -> String {
        if type(of: number) == type(of: NSNumber(value: true)) { return number.boolValue.description }
        if let decimal = number as? NSDecimalNumber { return decimal.decimalValue.description }
        switch Unicode.Scalar(UInt8(number.objCType.pointee)) {
        case "f" where number.floatValue.isFinite: return number.floatValue.description
        case "f", "d": return JSONNumber(number.doubleValue).description
        case "Q", "L": return number.uint64Value.description
        default: return number.int64Value.description
        }
    }
    #endif

    private func failure(_ message: String) -> DecodingError {
        .dataCorrupted(Location(path).context(message))
    }
}
