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

    /// One value that the type reads.
    struct Property {
        let type: any Decodable.Type
        /// The first that is there counts.
        let paths: [String]
        let hasDefault: Bool
        let constant: (any Decodable & Equatable)?

        fileprivate init(
            _ type: any Decodable.Type, at path: StaticString, or others: [StaticString]? = nil,
            hasDefault: Bool = false,
            constant: (any Decodable & Equatable)? = nil
        ) {
            (self.type, self.hasDefault, self.constant) = (type, hasDefault, constant)
            self.paths = ([path] + (others ?? [])).map(\.description)
        }
    }

    /// More than the containers that one model opens with a `_DirectWriter`, since the macro allows paths of 8 steps.
    static var maxDirectDepth: Int { 12 }

    /// The type, after any superclasses that have the macro too.
    private(set) var types: [Any.Type] = []
    /// Those of all these types. The only one of a tagged enum is its tag.
    private(set) var properties: [Property] = []
    /// The cases of a tagged enum that have labelled values.
    private(set) var cases: [(names: [String], values: [Property])] = []
    /// The keys that the properties' paths start with. One comes again only if two of the types have it.
    private(set) var keys: [String] = []
    /// The types of the properties at the path `""`.
    private(set) var flattened: [any Decodable.Type] = []
    /// The keys whose value is always the same string.
    private(set) var constants: [String: String] = [:]
    private(set) var form: Form = .general
    private(set) var isTagged: Bool = false
    /// Whether these types read nothing but their properties, or their tag and a payload.
    private(set) var listsAllReads: Bool = true
    /// Whether it is a class that is not final.
    private(set) var isOpenClass: Bool = false
    /// Whether it is such a class, or has a superclass that is mapped.
    private(set) var hasRelatives: Bool = false
    /// Where the last type's keys begin.
    private var firstOwnKey: Int = 0

    /// The whole paths.
    var paths: [String] { properties.flatMap(\.paths).filter { !$0.isEmpty } }

    /// Begins one declaration.
    public mutating func begin(_ type: Any.Type, constants: [String: String]? = nil, form: Form) {
        types.append(type)
        self.constants.merge(constants ?? [:]) { first, _ in first }
        (self.form, firstOwnKey) = (types.count == 1 || self.form == form ? form : .general, keys.count)
    }

    /// Begins a type that may be read as one scalar.
    public mutating func begin(scalar type: Any.Type, form: Form) {
        begin(type, form: form)
        listsAllReads = false
    }

    /// Begins a tagged enum.
    public mutating func begin(_ type: Any.Type, tag: StaticString, form: Form) {
        begin(type, form: form)
        add(Property(String.self, at: tag))
        isTagged = true
    }

    /// Adds a property. Literals of `String` would take as long to compile as all the rest of a model.
    public mutating func add<Model, Value: Decodable>(
        _ property: KeyPath<Model, Value>, at path: StaticString, or others: [StaticString]? = nil,
        hasDefault: Bool = false
    ) {
        add(Property(Value.self, at: path, or: others, hasDefault: hasDefault))
    }

    /// Adds a property that no key path can lead to.
    public mutating func add(unknownTypeAt paths: [StaticString]) {
        add(Property(JSONValue.self, at: paths[0], or: Array(paths.dropFirst())))
        listsAllReads = false
    }

    /// Adds a constant.
    public mutating func add<Model, Value: Decodable & Equatable>(
        _ property: KeyPath<Model, Value>, at path: StaticString, or others: [StaticString]? = nil, constant: Value
    ) {
        add(Property(Value.self, at: path, or: others, constant: constant))
    }

    /// Adds a case that has labelled values.
    public mutating func add<Model, each Value: Decodable>(
        case make: (repeat each Value) -> Model, named names: [StaticString], at paths: [StaticString],
        haveDefaults: [Bool]
    ) {
        var values: [Property] = []
        for type in repeat (each Value).self {
            values.append(Property(type, at: paths[values.count], hasDefault: haveDefaults[values.count]))
        }
        cases.append((names.map(\.description), values))
    }

    private mutating func add(_ property: Property) {
        properties.append(property)
        for case .key(let key)? in property.paths.map({ JSONPath(stringLiteral: $0).components.first })
        where !keys[firstOwnKey...].contains(key) {
            keys.append(key)
        }
    }

    /// Says more about the class that was added last.
    public mutating func note(superclass: AnyClass?, isFinal: Bool) {
        (isOpenClass, hasRelatives) = (!isFinal, !isFinal || superclass != nil)
        // A class without the macro may have an `init(map:)` and a `write(to:)` of its own.
        if types.dropLast().last != superclass { (form, listsAllReads) = (.general, false) }
    }

    /// Says that a property is flattened.
    public mutating func add<Model, Value: Decodable>(flattened property: KeyPath<Model, Value>) {
        flattened.append(Value.self)
    }

    /// The same for one that is optional. Its nil has rules that only `write(to:)` knows.
    public mutating func add<Model, Value: Decodable>(flattened property: KeyPath<Model, Value?>) {
        flattened.append(Value.self)
        form = .general
    }
}
