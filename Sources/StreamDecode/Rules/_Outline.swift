/// What a `@Mappable` type declares, for the rules that must know it without a value. Only generated code fills one in.
public struct _Outline {
    /// The type, after any superclasses that have the macro too.
    private(set) var types: [Any.Type] = []
    /// The keys that their paths start with. One comes again only if two of the types have it.
    private(set) var keys: [String] = []
    /// The whole paths.
    private(set) var paths: [String] = []
    /// The types of their properties at the path `""`.
    private(set) var flattened: [any Decodable.Type] = []

    /// Adds one declaration. It has `paths` only if they differ from its keys.
    public mutating func add(_ type: Any.Type, keys: [String], paths: [String]? = nil) {
        types.append(type)
        self.keys += keys
        self.paths += paths ?? keys
    }

    /// Adds a flattened property. A macro cannot name its type, so it passes a function that returns it.
    public mutating func add<Model, Value: Decodable>(flattened property: (Model) -> Value?) {
        flattened.append(Value.self)
    }
}
