/// How to decode one type. It is chosen once for the type, so that no value pays for a cast.
///
/// A subclass overrides `read`. The rest is what `resolve` asks for when that has failed.
class TypeDecoder<Value: Decodable>: AnyTypeDecoder {
    init(name: String? = nil) {
        super.init(Value.self, name: name)
    }

    /// The value, with a scalar converted if the node's rules allow it, but never a default.
    func read(_ node: Node) throws -> Value { try Value(from: node) }

    /// The values of an array that fits the window and is not empty, if there is a shortcut.
    func elements(of array: Node) throws -> [Value]? { nil }

    // MARK: Snapshots

    /// Whether it leaves a string to another decoder, and keeps what that makes of it.
    var showsOpenStrings: Bool { false }

    /// Whether its empty value is only those of the types inside it.
    var isMadeOfOthers: Bool { false }

    /// Reads elements of an array by a quicker way, if the type has one for them. Otherwise it returns false.
    func append(_ elements: EventView.Siblings, from first: Node, to values: inout [Value]) throws -> Bool { false }

    // MARK: Recovery

    /// Whether nil is one of its values.
    var holdsNil: Bool { false }
    /// A null, for a type that `holdsNil`. It is the innermost nil, so that a `String??` tells it from an absent key.
    func read(null node: Node) throws -> Value { try read(node) }
    /// The type, as the repair of a property names it: `Int` for `Int?`.
    var propertyName: String { name }
    var defaultCase: Value? { nil }

    /// - Parameter blank: An empty object in the value's place.
    func emptyValue(blank: () -> Node) throws -> Value? { nil }

    /// Lets a property wrapper change the rules under which its property is made up for.
    func applyOwnRules(to wanted: inout WantedValue) {}

    /// The value in another shape than `read` takes. Any type is looked for inside one of MongoDB's wrappers.
    ///
    /// This comes only once the error has left the model, so one that probes with `try?` takes the same case as in
    /// strict mode.
    func reshape(_ node: Node, as role: WantedValue.Role) throws -> Value? {
        guard let scalar = try node.extendedJSONScalar(),
            let value = try node.session.quietly({ try read(scalar) })
        else { return nil }
        node.report(.converted, expected: name, action: "read the value inside")
        return value
    }

    /// Nil if the type has no default of this kind.
    func makeDefault(_ kind: Default, for wanted: WantedValue) throws -> Value? {
        switch kind {
        case .declared: wanted.declaredDefault()
        case .nil: nil
        case .defaultCase: defaultCase
        case .empty: try emptyValue { wanted.blank(.object) }
        }
    }

    final override func run(on value: Node) throws { _ = try read(value) }

    final override func accepts(_ value: Node, as role: WantedValue.Role) -> Bool {
        (try? required(WantedValue(value, as: role))) != nil
    }
}
