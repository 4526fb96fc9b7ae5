#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// The type encoder for each type.
enum TypeEncoders {
    private static let cache: TypeCache = TypeCache()

    @inline(__always)
    static func with<Value: Encodable>(for value: Value, _ body: (TypeEncoder<Value>) throws -> Void) rethrows {
        try reference(for: Value.self).with(body)
    }

    @inline(__always)
    static func reference<Value: Encodable>(for type: Value.Type) -> TypeCache.Reference<TypeEncoder<Value>> {
        cache.entry(for: type) { make(type) }
    }

    @inline(__always)
    static func anyReference(for type: (some Encodable).Type) -> TypeCache.Reference<AnyTypeEncoder> {
        cache.entry(for: type) { make(type) }
    }

    /// What is known about a model that is written with a configuration, and so needs no more of a type encoder.
    static func reference<Model>(forConfigured type: Model.Type) -> TypeCache.Reference<AnyTypeEncoder> {
        cache.entry(for: Configured<Model>.self) { AnyTypeEncoder(type, isLenient: false) }
    }

    private enum Configured<Model> {}

    @inline(never)
    private static func make<Value: Encodable>(_ type: Value.Type) -> TypeEncoder<Value> {
        func integer<Integer: FixedWidthInteger & Encodable>(_ type: Integer.Type) -> AnyTypeEncoder {
            IntegerEncoder<Integer>()
        }
        func mappable<Model: ReversibleMappable>(_ type: Model.Type) -> AnyTypeEncoder { MappableEncoder<Model>() }
        func generated<Model: _GeneratedModel & ReversibleMappable>(_ type: Model.Type) -> AnyTypeEncoder {
            if type._hasNamedCases { return NamedCaseEncoder<Model>() }
            return DirectPlan.of(type).with(\.form) == .general ? mappable(type) : GeneratedEncoder<Model>()
        }
        let encoder: AnyTypeEncoder? =
            switch type {
            case is String.Type: StringEncoder()
            case is Int.Type: IntEncoder()
            case is Double.Type: DoubleEncoder()
            case is Float.Type: FloatEncoder()
            case is Bool.Type: BoolEncoder()
            case let scalar as any (FixedWidthInteger & JSONScalar & Encodable).Type: integer(scalar)
            case let generic as any HasTypeEncoder.Type: generic.makeEncoder()
            case let model as any (_GeneratedModel & ReversibleMappable).Type: generated(model)
            case let model as any ReversibleMappable.Type: mappable(model)
            case is any Deserializable.Type: DeserializableEncoder<Value>()
            case is JSONValue.Type: JSONValueEncoder()
            case is RawJSON.Type: RawJSONEncoder()
            case is Date.Type: DateEncoder()
            case is Data.Type: DataEncoder()
            case is Decimal.Type: DecimalEncoder()
            case is URL.Type: URLEncoder()
            case is UUID.Type: UUIDEncoder()
            default: nil
            }
        return encoder as? TypeEncoder<Value> ?? EncodableEncoder<Value>()
    }
}

// One token each. Those that fill large arrays have a loop of their own.

private final class StringEncoder: TypeEncoder<String> {
    override func write(_ value: String, to session: EncodingSession) throws { try session.tokens.write(value) }

    override func write(elements: [String], to session: EncodingSession) throws {
        try session.write(scalars: elements) { try $0.put(elements) }
    }
}

private final class IntEncoder: TypeEncoder<Int> {
    override func write(_ value: Int, to session: EncodingSession) throws { try session.tokens.write(Int64(value)) }

    override func write(elements: [Int], to session: EncodingSession) throws {
        try session.write(scalars: elements) { try $0.put(elements) }
    }
}

private final class DoubleEncoder: TypeEncoder<Double> {
    override func write(_ value: Double, to session: EncodingSession) throws {
        try value.isFinite ? session.tokens.write(finite: value) : session.write(nonFinite: value)
    }

    override func write(elements: [Double], to session: EncodingSession) throws {
        try session.write(scalars: elements) { try $0.put(elements, at: nil) }
    }
}

private final class FloatEncoder: TypeEncoder<Float> {
    override func write(_ value: Float, to session: EncodingSession) throws {
        try value.isFinite ? session.tokens.write(finite: value) : session.write(nonFinite: value)
    }
}

private final class BoolEncoder: TypeEncoder<Bool> {
    override func write(_ value: Bool, to session: EncodingSession) throws { try session.tokens.write(value) }
}

private final class IntegerEncoder<Integer: FixedWidthInteger & Encodable>: TypeEncoder<Integer> {
    private let isSigned: Bool = Integer.isSigned
    private let isWide: Bool = Integer.bitWidth > 64

    override func write(_ value: Integer, to session: EncodingSession) throws {
        guard !isWide else { return try session.tokens.write(number: value.description) }
        let bits = UInt64(truncatingIfNeeded: value)
        try isSigned ? session.tokens.write(Int64(bitPattern: bits)) : session.tokens.write(bits)
    }
}

private final class DecimalEncoder: TypeEncoder<Decimal> {
    override func write(_ value: Decimal, to session: EncodingSession) throws {
        try value.isNaN ? session.write(nonFinite: Double.nan) : session.tokens.write(finite: value)
    }
}

private final class URLEncoder: TypeEncoder<URL> {
    override func write(_ value: URL, to session: EncodingSession) throws {
        try session.tokens.write(value.absoluteString)
    }
}

/// Writes the digits itself, since Foundation prints them with `snprintf`.
private final class UUIDEncoder: TypeEncoder<UUID> {
    override func write(_ value: UUID, to session: EncodingSession) throws {
        try session.tokens.buffer.append(upTo: 39) { cursor in
            cursor.put("\"")
            value.withBytes { bytes in
                for index in bytes.indices {
                    if index == 4 || index == 6 || index == 8 || index == 10 { cursor.put("-") }
                    cursor.put(hexDigitsOf: bytes[index], from: Bytes("0123456789ABCDEF"))
                }
            }
            cursor.put(Bytes("\","))
        }
    }
}

private final class DataEncoder: TypeEncoder<Data> {
    override func write(_ value: Data, to session: EncodingSession) throws {
        if case .base64 = session.rules.dataStrategy {
            try session.tokens.write(value.base64EncodedString())
        } else if case .custom(let encode) = session.rules.dataStrategy {
            try session.writeModel { try encode(value, $0) }
        } else {
            try session.writeModel { try value.encode(to: $0) }
        }
    }
}

extension EncodingSession {
    @inline(never)
    func write<Value: BinaryFloatingPoint>(nonFinite value: Value) throws {
        guard case .convertToString(let positive, let negative, let nan) = rules.floatStrategy else {
            throw refusal(ofNonFinite: value)
        }
        try tokens.write(value.isNaN ? nan : value > 0 ? positive : negative)
    }

    func refusal<Value: BinaryFloatingPoint>(ofNonFinite value: Value) -> EncodingError {
        refusal("Unable to encode \(Value.self).\(value) directly in JSON.", of: value)
    }
}

/// Writes a `JSONValue` with its numbers as they were read, and its keys sorted.
final class JSONValueEncoder: TypeEncoder<JSONValue> {
    override func write(_ value: JSONValue, to session: EncodingSession) throws {
        switch value {
        case .null: try session.tokens.writeNull()
        case .bool(let bool): try session.tokens.write(bool)
        case .string(let string): try session.tokens.write(string)
        case .number(let number):
            guard number.isFinite else { return try session.write(nonFinite: Double(number.description) ?? .nan) }
            try session.tokens.write(number: number.description)
        case .array(let elements):
            try session.checkStack()
            try session.write(elements) { try write($0, to: session) }
        case .object(let members): try write(members, to: session)
        }
    }

    @inline(never)
    private func write(_ members: [String: JSONValue], to session: EncodingSession) throws {
        try session.checkStack()
        try session.writeContainer(.object) {
            for (key, value) in members.sorted(by: { $0.key.precedesAsKey($1.key) }) {
                try session.writeEntry(key) { try write(value, to: session) }
            }
        }
    }
}
