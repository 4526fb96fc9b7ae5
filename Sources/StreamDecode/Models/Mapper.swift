/// What a ``Mappable`` model reads its properties from.
///
/// It makes those conversions of ``Leniency/coerceTypes`` and ``Leniency/embeddedJSON`` that lose nothing, and reports them
/// as repairs. An optional that is absent, null or malformed is nil, in a collection too. A value that could be read only
/// with a loss, such as 19.99 for an `Int`, throws, and so does a required value that cannot be had.
@dynamicMemberLookup
public struct Mapper {
    /// What a model has set on its mapper. It is made on first use, and kept in the run while the model is made.
    final class State {
        var dateStrategy: (strategy: DateStrategy, number: Int)?
        /// An error from a call that cannot throw, to be thrown when the model is done.
        var deferredError: (any Error)?
    }

    let members: Members

    var node: Node { members.object }

    var state: State {
        let state = node.context.modelState as? State ?? State()
        node.context.modelState = state
        return state
    }

    @inline(__always)
    static func make<Model: Mappable>(_ type: Model.Type, from node: Node) throws -> Model {
        guard node.context.modelState == nil else { return try make(type, insideModelWithState: node) }
        defer { if node.context.modelState != nil { node.context.modelState = nil } }
        let model = try Model(map: Mapper(node))
        if node.context.modelState != nil { try throwDeferredError(in: node.context) }
        return model
    }

    @inline(never)
    private static func throwDeferredError(in context: RunContext) throws {
        if let error = (context.modelState as? State)?.deferredError { throw error }
    }

    @inline(never)
    private static func make<Model: Mappable>(_ type: Model.Type, insideModelWithState node: Node) throws -> Model {
        let outer = node.context.modelState.take()
        defer { node.context.modelState = outer }
        return try make(type, from: node)
    }

    @inline(__always)
    init(_ node: consuming Node) throws {
        let node = node.forMapper
        self.members =
            Members.isPlain(node)
            ? Members(plain: node) : node.kind == .object ? try Members(node) : Members(notAnObject: node)
    }

    /// - Parameter members: Those of a node that is `forMapper`.
    init(_ members: Members) {
        self.members = members
    }

    /// The value at a path such as `"name"`, `"location.continent"` or `"rows[2]"`, or `""` for the model's own value.
    ///
    /// The path is a `String`, so any text that you interpolate into it is path syntax too.
    ///
    /// - Parameters:
    ///   - keyPath: A ``JSONPath`` without wildcards.
    ///   - keyPathIsNested: Pass false to take the text as a single key, as you should for a key that comes from data.
    @inlinable @inline(always) @_disfavoredOverload
    public func from<Value: Decodable>(_ keyPath: String, keyPathIsNested: Bool = true) throws -> Value {
        let lookup = find(keyPath, isNested: keyPathIsNested)
        if let value: Value = exact(at: lookup) { return value }
        return try required(at: lookup, keyPath, isNested: keyPathIsNested)
    }

    /// The value at a path, or nil if it is absent, null or malformed.
    @inlinable @inline(always)
    public func from<Value: Decodable>(_ keyPath: String, keyPathIsNested: Bool = true) throws -> Value? {
        let lookup = find(keyPath, isNested: keyPathIsNested)
        if let value: Value = exact(at: lookup) { return value }
        return isNil(at: lookup) ? nil : try nilIfUnreadable(at: lookup, keyPath, isNested: keyPathIsNested)
    }

    /// The value at a path without wildcards.
    @_disfavoredOverload
    public func from<Value: Decodable>(_ path: JSONPath) throws -> Value {
        try required(follow(path))
    }

    /// The value at a path without wildcards, or nil if it is absent, null or malformed.
    public func from<Value: Decodable>(_ path: JSONPath) throws -> Value? {
        try required(follow(path)) as Value?
    }

    /// The value at the first of the paths that has one of this type.
    @inlinable @_disfavoredOverload
    public func from<Value: Decodable>(anyOf first: String, _ others: String...) throws -> Value {
        if let value: Value = exact(at: find(anyOf: first, others)) { return value }
        return try firstValue(of: first, others)
    }

    /// The value at the first of the paths that has one of this type, or nil.
    @inlinable
    public func from<Value: Decodable>(anyOf first: String, _ others: String...) throws -> Value? {
        let lookup = find(anyOf: first, others)
        if let value: Value = exact(at: lookup) { return value }
        return isAbsent(at: lookup) ? nil : try firstValue(of: first, others) as Value?
    }

    /// The same as `from`, where the type cannot be inferred.
    @inlinable
    public func getValue<Value: Decodable>(_ keyPath: String, keyPathIsNested: Bool = true, as type: Value.Type) throws
        -> Value
    {
        try from(keyPath, keyPathIsNested: keyPathIsNested)
    }

    /// The JSON at a path, or `.null` if there is none. An error, such as a malformed path, fails the model.
    public func getValue(keyPath: String, keyPathIsNested: Bool = true) -> JSONValue {
        do {
            guard let value = try follow(keyPath, isNested: keyPathIsNested).foundValue() else { return .null }
            return try JSONValue(value)
        } catch {
            fail(with: error)
            return .null
        }
    }

    /// Keeps the error of a call that cannot throw, to be thrown when the model is done.
    func fail(with error: any Error) {
        state.deferredError = state.deferredError ?? error
    }

    /// The JSON of the whole model.
    public func getRootValue() -> JSONValue { getValue(keyPath: "") }

    /// The keys of the model's object, after the key rules, in document order.
    public var keys: [String] { members.keys { $0 } }

    /// The decoder's `userInfo`.
    public var userInfo: [CodingUserInfoKey: Any] { node.userInfo }

    /// Lets `try map.id()` stand for `try map.from("id")`.
    @inlinable
    public subscript(dynamicMember key: String) -> Member { Member(map: self, key: key) }

    /// A key that was named as a member of the mapper. Call it to get its value.
    public struct Member {
        @usableFromInline let map: Mapper
        @usableFromInline let key: String

        @usableFromInline
        init(map: Mapper, key: String) {
            self.map = map
            self.key = key
        }

        /// The key's value.
        @inlinable @_disfavoredOverload
        public func callAsFunction<Value: Decodable>() throws -> Value { try map.from(key, keyPathIsNested: false) }

        /// The key's value, or nil if it is absent, null or malformed.
        @inlinable
        public func callAsFunction<Value: Decodable>() throws -> Value? { try map.from(key, keyPathIsNested: false) }
    }
}
