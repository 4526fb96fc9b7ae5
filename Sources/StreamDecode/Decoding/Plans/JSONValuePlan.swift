/// Decodes any JSON.
final class JSONValuePlan: Plan<JSONValue> {
    override func read(_ node: Node) throws -> JSONValue { try node.jsonValue() }
    override func emptyValue(blank: () -> Node) -> JSONValue? { .some(.null) }
}

extension Node {
    /// The value as it is written. Of the lenient rules only the replacing of invalid Unicode applies.
    func jsonValue() throws -> JSONValue {
        switch kind {
        case .true, .false: return .bool(kind == .true)
        case .number, .nonFiniteNumber:
            return .number(JSONNumber(validText: String(decoding: token.bytes, as: UTF8.self)))
        case .string: return .string(try scalar())
        case .array: return .array(try with(mode.strict).decode([JSONValue].self))
        case .object: return .object(try with(mode.strict).decode([String: JSONValue].self))
        default: return .null
        }
    }
}
