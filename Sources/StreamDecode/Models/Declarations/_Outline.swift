#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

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
        /// A whole value, such as an array or a raw value.
        case wholeValue
    }

    /// What tells the cases of an enum apart in JSON.
    public enum Choice {
        /// A value at some path.
        case tag
        /// The key that holds the payload.
        case key
        /// Nothing but which payload can read the value.
        case shape
        /// The number or Boolean that the whole value is.
        case scalar
    }

    /// One case of an enum.
    struct Case {
        /// Its place in the declaration.
        let index: Int
        /// What the JSON calls it, as text. An `@Otherwise` case has no name.
        let names: [String]
        let values: [Property]

        /// The type of a payload that is read from the enum's own value.
        var payload: (any Decodable.Type)? { values.first { $0.paths[0].isEmpty }?.type }
    }

    /// One value that the type reads.
    struct Property {
        let type: any Decodable.Type
        /// The first that is there counts.
        let paths: [String]
        let hasDefault: Bool
        let constant: (any Decodable & Equatable)?
        fileprivate(set) var dateStrategy: DateStrategy?

        /// The keys that its paths start with.
        var keys: [String] { paths.compactMap { JSONPath(stringLiteral: $0).components.first?.key } }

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
    /// The properties of all these types. The only property of a tagged enum is its tag.
    private(set) var properties: [Property] = []
    /// Nil unless it is an enum that is more than a name or a raw value.
    private(set) var choice: Choice?
    private(set) var cases: [Case] = []
    /// The keys that the properties' paths start with. One comes again only if two of the types have it.
    private(set) var keys: [String] = []
    /// The types of the properties at the path `""`.
    private(set) var flattened: [any Decodable.Type] = []
    /// The keys whose value is always the same string.
    private(set) var constants: [String: String] = [:]
    private(set) var form: Form = .general
    /// Whether these types read nothing but their properties, or the values of one case.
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

    /// Begins an enum without a tag.
    public mutating func begin(_ type: Any.Type, choice: Choice, form: Form) {
        begin(type, form: form)
        self.choice = choice
    }

    /// Begins a tagged enum.
    public mutating func begin(_ type: Any.Type, tag: StaticString, of tagType: any Decodable.Type, form: Form) {
        begin(type, choice: .tag, form: form)
        add(Property(tagType, at: tag))
    }

    /// Adds a property. Literals of `String` would take as long to compile as all the rest of a model.
    /// The key path only gives the type, and inlining keeps it out of the program.
    @inlinable @inline(always)
    public mutating func add<Model, Value: Decodable>(
        _ property: KeyPath<Model, Value>, at path: StaticString, or others: [StaticString]? = nil,
        hasDefault: Bool = false
    ) {
        add(type: Value.self, at: path, or: others, hasDefault: hasDefault)
    }

    @usableFromInline @inline(never)
    mutating func add(type: any Decodable.Type, at path: StaticString, or others: [StaticString]?, hasDefault: Bool) {
        add(Property(type, at: path, or: others, hasDefault: hasDefault))
    }

    /// Adds a property whose real type is not known.
    mutating func add(standIn type: any Decodable.Type, at paths: [StaticString]) {
        add(Property(type, at: paths[0], or: Array(paths.dropFirst())))
        listsAllReads = false
    }

    /// Adds a constant.
    public mutating func add<Model, Value: Decodable & Equatable>(
        _ property: KeyPath<Model, Value>, at path: StaticString, or others: [StaticString]? = nil, constant: Value
    ) {
        add(Property(Value.self, at: path, or: others, constant: constant))
    }

    /// Says how the dates of the property that was added last are read.
    public mutating func note<Model>(dates strategy: DateStrategy, of property: KeyPath<Model, some _HoldsDates>) {
        properties[properties.count - 1].dateStrategy = strategy
    }

    /// Adds a case that reads nothing but its name.
    public mutating func add(case index: Int, named names: [StaticString]) {
        cases.append(Case(index: index, names: names.map(\.description), values: []))
    }

    /// Adds a case that has values. Each has its paths, and the first of them that is there counts.
    public mutating func add<Model, each Value: Decodable>(
        case index: Int, _ make: (repeat each Value) -> Model, named names: [StaticString], at paths: [[StaticString]],
        haveDefaults: [Bool]
    ) {
        var values: [Property] = []
        for type in repeat (each Value).self {
            let own = paths[values.count]
            values.append(
                Property(type, at: own[0], or: Array(own.dropFirst()), hasDefault: haveDefaults[values.count]))
        }
        cases.append(Case(index: index, names: names.map(\.description), values: values))
    }

    private mutating func add(_ property: Property) {
        properties.append(property)
        for key in property.keys where !keys[firstOwnKey...].contains(key) { keys.append(key) }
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

    /// Like the `add` above, for one that is optional. Its nil has rules that only `write(to:)` knows.
    public mutating func add<Model, Value: Decodable>(flattened property: KeyPath<Model, Value?>) {
        flattened.append(Value.self)
        form = .general
    }
}

/// A type that `@From(date:)` has an effect on. The macro asks for this, so that the strategy is never ignored.
public protocol _HoldsDates {}

extension Date: _HoldsDates {}
extension Optional: _HoldsDates where Wrapped: _HoldsDates {}
extension Array: _HoldsDates where Element: _HoldsDates {}
extension Set: _HoldsDates where Element: _HoldsDates {}
extension Dictionary: _HoldsDates where Value: _HoldsDates {}
extension Range: _HoldsDates where Bound: _HoldsDates {}
extension ClosedRange: _HoldsDates where Bound: _HoldsDates {}
