/// An object that has been opened for looking up keys. Both fronts read their properties through it.
///
/// The usual object has a few plain keys, and is searched from the front, by bytes, with no index at all.
struct Members {
    /// What `position(of:)` returns for a key that is absent.
    static var absent: Int { -1 }
    /// What it returns in a large object, whose values lie in other scopes.
    static var elsewhere: Int { -2 }
    /// What `position(ofShort:)` returns if the index needs the key's text.
    static var undecided: Int { -4 }

    let object: Node
    let index: MemberIndex?

    /// Opens an object. Like Foundation, this reads all its keys, and throws if one is not valid Unicode.
    @inline(__always)
    init(_ object: Node, appliesRules: Bool) throws {
        self.index = object.hasPlainMembers ? nil : try MemberIndex.make(for: object, appliesRules: appliesRules)
        self.object = object
    }

    /// For an object that `hasPlainMembers`.
    @inline(__always)
    init(plain object: Node) {
        self.object = object
        self.index = nil
    }

    /// For a value that need not be an object. Every key is `elsewhere`, so that no shortcut applies.
    init(otherThanObject value: Node) {
        self.object = value
        self.index = value.scope.emptyIndex
    }

    /// The index of the value for `key` in the object's scope, or `absent`, or `elsewhere`.
    @inline(__always)
    func position(of key: String) -> Int {
        if let short = KeyEnds(short: key) {
            guard index != nil else { return plainPosition(ofShort: short) }
            let position = indexedPosition(ofShort: short)
            if position != Self.undecided { return position }
        }
        return position(ofAny: key)
    }

    /// As `position(of:)`, or `undecided`.
    @inline(__always)
    func position(ofShort key: KeyEnds) -> Int {
        index == nil ? plainPosition(ofShort: key) : indexedPosition(ofShort: key)
    }

    @inline(__always)
    private func plainPosition(ofShort key: KeyEnds) -> Int {
        object.isWide ? object.positionInWideObject(ofShort: key) : object.positionOfKey(matching: key.matches)
    }

    /// Apart, so that the plain search makes no call and needs no stack frame.
    @inline(never)
    private func indexedPosition(ofShort key: KeyEnds) -> Int {
        index?.position(ofShort: key, in: object) ?? Self.undecided
    }

    @inline(never)
    private func position(ofAny key: String) -> Int {
        key.withBytes { position(ofBytes: $0) }
    }

    @inline(never)
    func position(ofBytes key: Bytes) -> Int {
        guard index == nil, let long = LongKey(key) else { return position(ofUnusual: KeyProbe(key)) }
        let position =
            object.isWide
            ? object.positionInWideObject(hash: long.hash, matching: long.matches)
            : object.positionOfKey(matching: long.matches)
        return position >= 0 ? position : object.positionOfEquivalentKey(key)
    }

    @inline(never)
    private func position(ofUnusual key: KeyProbe) -> Int {
        if let index { return index.position(of: key, in: object) }
        let position = object.positionOfKey(matching: key.matches)
        return position >= 0 ? position : object.positionOfEquivalentKey(key.bytes)
    }

    @inline(__always)
    func value(at position: Int, for key: String) throws -> Node? {
        position >= 0 ? object.at(position) : position == Self.absent ? nil : try index?.value(for: key, in: object)
    }

    func value(for key: String) throws -> Node? {
        try value(at: position(of: key), for: key)
    }

    /// Errors are left for the next call that can throw, and for the end of `decode`.
    func contains(_ key: String) -> Bool {
        let position = position(of: key)
        return position == Self.elsewhere ? (try? index?.contains(key, in: object)) ?? true : position >= 0
    }

    /// Each member's name once, in document order.
    var names: [String] {
        if let index { return (try? index.names(in: object)) ?? [] }
        var seen: Set<String> = []
        return object.children.compactMap { object.at($0).keyToken.string }.filter { seen.insert($0).inserted }
    }

    /// The scalar at `position`, if that is a value of exactly this type.
    @inline(__always)
    func exact<Scalar: JSONScalar>(at position: Int) -> Scalar? {
        position >= 0 ? Scalar.exact(object.scope.events.token(at: position)) : nil
    }

    @inline(__always)
    func scalar<Scalar: JSONScalar>(at position: Int, key: some CodingKey) throws -> Scalar {
        guard position != Self.absent else { return try recoverAbsent(key: key, false) }
        return try exact(at: position) ?? inexact(at: position, key: key)
    }

    @inline(__always)
    func optionalScalar<Scalar: JSONScalar>(at position: Int, key: some CodingKey) throws -> Scalar? {
        if isNil(at: position) { return nil }
        if let value: Scalar = exact(at: position) { return value }
        return try inexactOptional(at: position, key: key)
    }

    // These two are on the stack for each level of a recursive model, so all that is unusual is in calls of its own.

    /// Reads a property that must have a value. `forgiving` is `Property.forgivesOptional`.
    @inline(__always)
    func required<Value: Decodable>(at position: Int, key: @autoclosure () -> some CodingKey, forgiving: Bool = false)
        throws -> Value
    {
        if position >= 0 {
            do { return try object.at(position).decode(Value.self) } catch {
                return try recoverRequired(object.at(position), key: key(), error, forgiving)
            }
        }
        guard position != Self.absent, let value = try value(outsideScopeAt: position, key: key()) else {
            return try recoverAbsent(key: key(), forgiving)
        }
        do { return try value.decode(Value.self) } catch {
            return try recoverRequired(value, key: key(), error, forgiving)
        }
    }

    /// Reads an optional property.
    @inline(__always)
    func optional<Value: Decodable>(at position: Int, key: @autoclosure () -> some CodingKey, forgiving: Bool = false)
        throws -> Value?
    {
        if isNil(at: position) { return nil }
        if position >= 0 {
            do { return try object.at(position).decode(Value.self) as Value } catch {
                return try recoverOptional(object.at(position), key: key(), error, forgiving)
            }
        }
        guard position != Self.absent, let value = try value(outsideScopeAt: position, key: key()) else {
            return try recoverAbsentOptional(key: key(), forgiving)
        }
        guard value.kind != .null else { return try recoverOptional(value, key: key(), nil, forgiving) }
        do { return try value.decode(Value.self) as Value } catch {
            return try recoverOptional(value, key: key(), error, forgiving)
        }
    }

    // The same for a scalar that is not exact. A model that probes with `try?` gets its error without a `Property`.

    @inline(never)
    private func inexact<Value: Decodable>(at position: Int, key: some CodingKey) throws -> Value {
        guard position >= 0, !object.mode.repairsProperties else { return try required(at: position, key: key) }
        return try object.at(position).decode(Value.self)
    }

    @inline(never)
    private func inexactOptional<Value: Decodable>(at position: Int, key: some CodingKey) throws -> Value? {
        guard position >= 0, !object.mode.repairsProperties else {
            return try optional(at: position, key: key)
        }
        return try object.at(position).decode(Value.self) as Value
    }

    @inline(never)
    private func value(outsideScopeAt position: Int, key: some CodingKey) throws -> Node? {
        try value(at: position, for: key.stringValue)
    }

    // For an absent key a declared default comes before all else, so one that is known needs no `Property`.

    @inline(never)
    private func recoverAbsent<Value: Decodable, Key: CodingKey>(key: Key, _ forgiving: Bool) throws -> Value {
        guard !object.session.hasListener,
            case .declared(let box) = object.knownDefault(
                for: key.stringValue, of: Key.self, valueType: Value.self, isOptional: false)
        else { return try recoverRequired(nil, key: key, nil, forgiving) }
        return box.value(as: Value.self)
    }

    @inline(never)
    private func recoverAbsentOptional<Value: Decodable, Key: CodingKey>(key: Key, _ forgiving: Bool) throws -> Value? {
        switch object.knownDefault(for: key.stringValue, of: Key.self, valueType: Value.self, isOptional: true) {
        case .declared(let box): box.value(as: Value.self)
        case .undeclared: nil
        case nil: try recoverOptional(nil, key: key, nil, forgiving)
        }
    }

    @inline(never)
    private func recoverRequired<Value: Decodable>(
        _ value: Node?, key: some CodingKey, _ failure: (any Error)?, _ forgiving: Bool
    ) throws -> Value {
        try object.scope.plans.plan(for: Value.self)
            .required(Property(owner: object, key: key, value: value, failure: failure, forgivesOptional: forgiving))
    }

    @inline(never)
    private func recoverOptional<Value: Decodable>(
        _ value: Node?, key: some CodingKey, _ failure: (any Error)?, _ forgiving: Bool
    ) throws -> Value? {
        try object.scope.plans.plan(for: Value.self).resolve(
            Property(
                owner: object, key: key, value: value, failure: failure, isOptional: true, forgivesOptional: forgiving))
    }

    /// Whether an optional at `position` is nil under any rules.
    @inline(__always)
    func isNil(at position: Int) -> Bool {
        position >= 0
            ? object.scope.events[position].kind == .null : position == Self.absent && !object.mayDeclareDefaults
    }
}

extension Node {
    /// Whether this is an object that needs no `MemberIndex`.
    @inline(__always)
    var hasPlainMembers: Bool {
        let event = event
        return event.isPlainObject && !event.isOpen && event.length <= KeyTable.maxMembers && !scope.renamesKeys
    }

    /// Searches an object whose keys are all ASCII without escapes. The first of two equal keys wins.
    @inline(__always)
    fileprivate func positionOfKey(matching: (PaddedBytes) -> Bool) -> Int {
        scope.events.firstMember(ofObjectAt: index, whereKey: matching) ?? Members.absent
    }

    @inline(__always)
    fileprivate var isWide: Bool { event.length >= WideObjects.minMembers }

    @inline(never)
    fileprivate func positionInWideObject(ofShort key: KeyEnds) -> Int {
        positionInWideObject(hash: key.hash, matching: key.matches)
    }

    @inline(__always)
    fileprivate func positionInWideObject(hash: Int, matching: (PaddedBytes) -> Bool) -> Int {
        guard scope.wideTable.object == index || switchWideTable() else { return positionOfKey(matching: matching) }
        return scope.wideTable.firstMember(in: scope.events, hash: hash, whereKey: matching) ?? Members.absent
    }

    /// Returns whether this object has a table now.
    @inline(never)
    private func switchWideTable() -> Bool {
        if scope.wideObjects == nil { scope.wideObjects = WideObjects() }
        guard let table = scope.wideObjects?.table(forObjectAt: index, in: scope.events) else { return false }
        scope.wideTable = table
        return true
    }

    /// For a key that no plain one matches. A few characters, such as the Kelvin sign, equal an ASCII one.
    @inline(never)
    fileprivate func positionOfEquivalentKey(_ key: Bytes) -> Int {
        guard key.anyWord(satisfies: { !$0.isASCII }) else { return Members.absent }
        let text = String(decoding: key, as: UTF8.self)
        return children.first { at($0).keyToken.string == text } ?? Members.absent
    }
}
