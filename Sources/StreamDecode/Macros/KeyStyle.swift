#if MACROS
/// How `@Mappable` spells the name of a property or case in JSON.
@nonexhaustive public enum KeyStyle: Sendable {
    /// As it is in Swift.
    case asWritten
    /// As `JSONEncoder`'s `.convertToSnakeCase` does: `placeID` is `place_id`.
    case snakeCase
}
#endif
