/// What a `@Mappable` type declares, for the rules that must know it without a value. Only generated code fills one in.
public struct _Outline {
    /// What the type writes to a `_DirectWriter`.
    public enum Form {
        /// Nothing, so it needs `write(to:)`.
        case general
        /// The members of an object.
        case members
        /// The members of one case, unless that needs `write(to:)`.
        case taggedCase
        /// An array or a raw value.
        case wholeValue
    }

    /// More than the containers that one model opens with a `_DirectWriter`, since the macro allows paths of 8 steps.
    static var maxDirectDepth: Int { 12 }

    /// The type, after any superclasses that have the macro too.
    private(set) var types: [Any.Type] = []
    /// The keys that their paths start with. One comes again only if two of the types have it.
    private(set) var keys: [String] = []
    /// The whole paths.
    private(set) var paths: [String] = []
    /// The types of their properties at the path `""`.
    private(set) var flattened: [any Decodable.Type] = []
    /// The keys whose value is always the same string.
    private(set) var constants: [String: String] = [:]
    private(set) var form: Form = .general
    /// Whether it is a class that is not final.
    private(set) var isOpenClass: Bool = false
    /// Whether it is such a class, or has a superclass that is mapped.
    private(set) var hasRelatives: Bool = false

    /// Adds one declaration. It has `paths` only if they differ from its keys.
    ///
    /// An array of `String` literals would take as long to compile as all the rest of a model.
    public mutating func add(
        _ type: Any.Type, keys: [StaticString], paths: [StaticString]? = nil, constants: [String: String] = [:],
        form: Form
    ) {
        types.append(type)
        self.keys += keys.map(\.description)
        self.paths += (paths ?? keys).map(\.description)
        self.constants.merge(constants) { first, _ in first }
        self.form = types.count == 1 || self.form == form ? form : .general
    }

    /// Says more about the class that was added last.
    public mutating func note(superclass: AnyClass?, isFinal: Bool) {
        (isOpenClass, hasRelatives) = (!isFinal, !isFinal || superclass != nil)
        // A class without the macro may have a `write(to:)` of its own.
        if types.dropLast().last != superclass { form = .general }
    }

    /// Adds a flattened property. A macro cannot name its type, so it passes a function that returns it.
    public mutating func add<Model, Value: Decodable>(flattened property: (Model) -> Value) {
        flattened.append(Value.self)
    }

    /// Adds one that is optional. Its nil has rules that only `write(to:)` knows.
    public mutating func add<Model, Value: Decodable>(flattened property: (Model) -> Value?) {
        flattened.append(Value.self)
        form = .general
    }
}
