extension Event.Kind {
    /// The JSON type, as messages and repairs name it.
    var typeName: String {
        switch self {
        case .number, .nonFiniteNumber: "number"
        case .null: "null"
        case .false, .true: "bool"
        case .string, .key, .openString: "string"
        case .array, .arrayEnd: "array"
        case .object, .objectEnd: "object"
        case .brokenLine: "broken line"
        }
    }

    var phrase: String { self == .null ? typeName : (isContainer ? "an " : "a ") + typeName }

    func mismatchMessage(wanted: String) -> String {
        String(joining: "Expected to decode ", wanted, " but found ", phrase, " instead.")
    }

    /// The type that Foundation's errors name for a container of this kind.
    var swiftType: Any.Type { self == .array ? [Any].self : [String: Any].self }
}
