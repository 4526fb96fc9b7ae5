#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension JSONValue: Codable {
    /// Reads any JSON. Another decoder than ``StreamDecoder`` gives numbers to the 38 digits of `Decimal`.
    public init(from decoder: any Decoder) throws {
        if let node = Node(decoder) {
            self = try JSONValue(node)
            return
        }
        let container = try decoder.singleValueContainer()
        if let scalar = JSONValue(scalarIn: container) {
            self = scalar
            return
        }
        try decoder.checkForeignStack()
        if (try? decoder.unkeyedContainer()) != nil {
            self = .array(try container.decode([JSONValue].self))
        } else {
            self = .object(try container.decode([String: JSONValue].self))
        }
    }

    /// Another decoder's value, if it is a scalar.
    init?(scalarIn container: any SingleValueDecodingContainer) {
        if container.decodeNil() {
            self = .null
        } else if let string = try? container.decode(String.self) {
            self = .string(string)
        } else if let bool = try? container.decode(Bool.self) {
            self = .bool(bool)
        } else if let decimal = try? container.decode(Decimal.self), decimal.isNormal {
            self = .number(JSONNumber(validText: decimal.description))
        } else if let double = try? container.decode(Double.self) {
            self = .number(double.bitPattern == 0 ? 0 : JSONNumber(double))
        } else {
            return nil
        }
    }

    /// Writes the value. ``StreamEncoder`` writes its numbers as they were read. Another encoder has no way to take a
    /// number of more than 38 digits, so there that one throws.
    public func encode(to encoder: any Encoder) throws {
        if try encoder.takesWhole(self) { return }
        guard !Stack.isNearlyFull else { throw EncodingError.outOfStack(self) }
        var container = encoder.singleValueContainer()
        switch self {
        case .null: try container.encodeNil()
        case .bool(let value): try container.encode(value)
        case .string(let value): try container.encode(value)
        case .array(let elements): try container.encode(elements)
        case .object(let members): try container.encode(members)
        case .number(let number):
            guard let value = number.exactValue else {
                let message = "No Swift number holds this one exactly."
                throw EncodingError.invalidValue(
                    number, EncodingError.Context(codingPath: encoder.codingPath, debugDescription: message))
            }
            try container.encode(value)
        }
    }
}

extension EncodingError {
    /// It has no coding path, which `JSONEncoder` would build recursively.
    static func outOfStack(_ value: Any) -> EncodingError {
        let message = "The value is nested too deeply for this thread's stack."
        return .invalidValue(value, Context(codingPath: [], debugDescription: message))
    }
}
