#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Decodes any JSON.
final class JSONValueDecoder: TypeDecoder<JSONValue> {
    override func read(_ node: Node) throws -> JSONValue {
        try node.isTrimmedPayload ? read(children: node) : JSONValue(node)
    }

    override func emptyValue(blank: () -> Node) -> JSONValue? { .some(.null) }

    override var showsOpenStrings: Bool { true }
    override var readsAnyValue: Bool { true }

    func read(children node: Node) throws -> JSONValue {
        // No child may be dropped for its invalid Unicode, which is all that it can fail on.
        let node = node.leniency.contains(.replacesUnicode) ? node : node.strict
        return try node.kind == .array
            ? .array(node.decode([JSONValue].self)) : .object(node.decode([String: JSONValue].self))
    }
}

extension JSONValue {
    /// The value as it is written. A lenient rule may only replace invalid Unicode, or drop one of two equal keys.
    init(_ node: Node) throws {
        self = try Self.read(node, depth: 0)
    }

    @inline(__always)
    private static func read(_ node: Node, depth: Int) throws -> JSONValue {
        guard node.kind.isContainer else { return try read(scalar: node) }
        return try node.kind == .array ? read(array: node, depth: depth) : read(object: node, depth: depth)
    }

    private static func read(scalar node: Node) throws -> JSONValue {
        switch node.kind {
        case .true, .false: .bool(node.kind == .true)
        case .number, .nonFiniteNumber: .number(JSONNumber(node.token))
        case .string, .openString: .string(try node.scalar())
        default: .null
        }
    }

    private static func read(array: Node, depth: Int) throws -> JSONValue {
        try checkStack(at: array, depth: depth)
        var children = try ChildCursor(array, bytesPerChild: MemoryLayout<JSONValue>.inGrowingArray)
        var elements: [JSONValue] = []
        if children.countInRun > 0 { elements.reserveCapacity(children.countInRun) }
        while let child = try children.next() { elements.append(try read(child, depth: depth + 1)) }
        return .array(elements)
    }

    private static func read(object: Node, depth: Int) throws -> JSONValue {
        try checkStack(at: object, depth: depth)
        if let members = try [String: JSONValue](opening: object) { return .object(members) }
        var children = try ChildCursor(object, bytesPerChild: MemoryLayout<(String, JSONValue)>.inGrowingTable)
        var members = [String: JSONValue](minimumCapacity: children.countInRun)
        while let child = try children.next() {
            let key = try child.writtenKey()
            guard try members.admits(key, of: child, in: object) else { continue }
            members.add(try read(child, depth: depth + 1), for: key)
        }
        return .object(members)
    }

    @inline(never)
    private static func checkStack(at node: Node, depth: Int) throws {
        // The runtime releases a value recursively too, and may need more stack for a level than building it does.
        guard Stack.room >= depth * 256 else { throw node.passedLimit(.outOfStack) }
    }
}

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

/// The library's own encoder, as the types see it that keep the text which they were read from.
protocol FaithfulEncoder: Encoder {}

extension Encoder {
    /// Hands a value over whole, if this encoder can write it as it was read.
    func takesWhole(_ value: some Encodable) throws -> Bool {
        guard self is any FaithfulEncoder else { return false }
        var container = singleValueContainer()
        try container.encode(value)
        return true
    }
}
