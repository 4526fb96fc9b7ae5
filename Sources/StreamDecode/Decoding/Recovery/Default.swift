/// What can stand in for a value that is absent or cannot be read, from the first choice to the last.
enum Default {
    /// That of a `DeclaresDefaults` model, such as `var size = Size.medium`.
    case declared
    case `nil`
    /// That of a `CaseDefaultable` enum.
    case defaultCase
    /// `0`, `""` or `[]`, or a model made of defaults.
    case empty

    /// As a repair puts it.
    var action: String {
        switch self {
        case .declared: "used the declared default"
        case .nil: "used nil"
        case .defaultCase: "used the default case"
        case .empty: "used the empty value"
        }
    }
}
