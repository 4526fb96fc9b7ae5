extension Event.Kind {
    /// The JSON type, as messages and repairs name it.
    var typeName: String {
        switch self {
        case .number, .nonFiniteNumber: "number"
        case .null: "null"
        case .false, .true: "bool"
        case .string, .key: "string"
        case .array, .arrayEnd: "array"
        case .object, .objectEnd: "object"
        case .brokenLine: "broken line"
        }
    }

    var phrase: String {
        switch self {
        case .number, .nonFiniteNumber: "a number"
        case .null: "null"
        case .false, .true: "a bool"
        case .string, .key: "a string"
        case .array, .arrayEnd: "an array"
        case .object, .objectEnd: "an object"
        case .brokenLine: "a broken line"
        }
    }

    /// The type that Foundation's errors name for a container of this kind.
    var swiftType: Any.Type { self == .array ? [Any].self : [String: Any].self }
}
