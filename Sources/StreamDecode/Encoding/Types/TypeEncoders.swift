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
