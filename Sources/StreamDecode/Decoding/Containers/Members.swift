/// An object that has been opened for looking up keys. Both fronts read their properties through it.
///
/// The usual object has a few plain keys, and is searched from the front, by bytes, with no index at all.
struct Members {
    /// What `position(of:)` returns for a key that is absent.
    static var absent: Int { -1 }
    /// What it returns in a large object, whose values lie in other scopes.
    static var elsewhere: Int { -2 }
    private static var maxUnindexedMembers: UInt32 { 24 }

    let object: Node
    let index: MemberIndex?

    /// Opens an object. Like Foundation, this reads all its keys, and throws if one is not valid Unicode.
    @inline(__always)
    init(_ object: Node, appliesRules: Bool) throws {
        try object.expect(.object)
        self.object = object
        let event = object.event
        let isPlain = !event.hasUnusualKey && !event.isOpen && !object.scope.renamesKeys
        if isPlain, event.length <= KeyTable.maxMembers {
            self.index = event.length > Self.maxUnindexedMembers ? PlainMemberIndex() : nil
        } else {
            self.index = try MemberIndex.make(for: object, appliesRules: appliesRules)
        }
    }

    /// For a value that need not be an object. Every key is `elsewhere`, so that no shortcut applies.
    init(otherThanObject value: Node) {
        self.object = value
        self.index = MemberIndex()
    }

    /// The index of the value for `key` in the object's scope, or `absent`, or `elsewhere`.
    @inline(__always)
    func position(of key: String) -> Int {
        KeyEnds(short: key).flatMap(position(ofShort:)) ?? position(ofAny: key)
    }

    /// The same, or nil if the index needs the key's text.
    @inline(__always)
    func position(ofShort key: KeyEnds) -> Int? {
        index == nil ? object.positionOfKey(matching: key.matches) : indexedPosition(ofShort: key)
    }

    /// Apart, so that the plain search makes no call and needs no stack frame.
    @inline(never)
    private func indexedPosition(ofShort key: KeyEnds) -> Int? {
        index?.position(ofShort: key, in: object)
    }

    @inline(never)
    func position(ofAny key: String) -> Int {
        key.withBytes { bytes in
            guard let index else { return object.positionOfPlainKey(KeyProbe(bytes)) }
            return index.position(of: KeyProbe(bytes), in: object)
        }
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
        (try? (index ?? PlainMemberIndex()).names(in: object)) ?? []
    }

    /// The scalar at `position`, if that is a value of exactly this type.
    @inline(__always)
    func exact<Scalar: JSONScalar>(at position: Int) -> Scalar? {
        position >= 0 ? Scalar.exact(object.scope.events.token(at: position)) : nil
    }

    // These two are on the stack for each level of a recursive model, so all that is unusual is in calls of its own.

    /// Reads a property that must have a value. `forgiving` is `Property.forgivesOptional`.
    @inline(__always)
    func required<Value: Decodable>(at position: Int, key: some CodingKey, forgiving: Bool = false) throws -> Value {
        let value = position >= 0 ? object.at(position) : try value(outsideScopeAt: position, key: key)
        var failure: (any Error)?
        if let value {
            do { return try value.decode(Value.self) } catch { failure = error }
        }
        return try recoverRequired(value, key: key, failure, forgiving)
    }

    /// Reads an optional property.
    @inline(__always)
    func optional<Value: Decodable>(at position: Int, key: some CodingKey, forgiving: Bool = false) throws -> Value? {
        if isNil(at: position) { return nil }
        let value = position >= 0 ? object.at(position) : try value(outsideScopeAt: position, key: key)
        var failure: (any Error)?
        if let value, value.kind != .null {
            do { return try value.decode(Value.self) as Value } catch { failure = error }
        }
        return try recoverOptional(value, key: key, failure, forgiving)
    }

    /// The same for a scalar that is not exact, where the call is not worth inlining.
    @inline(never)
    func inexact<Value: Decodable>(at position: Int, key: some CodingKey) throws -> Value {
        try required(at: position, key: key)
    }

    @inline(never)
    func inexactOptional<Value: Decodable>(at position: Int, key: some CodingKey) throws -> Value? {
        try optional(at: position, key: key)
    }

    @inline(never)
    private func value(outsideScopeAt position: Int, key: some CodingKey) throws -> Node? {
        try value(at: position, for: key.stringValue)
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
    /// Searches an object whose keys are all ASCII without escapes. The first of two equal keys wins.
    @inline(__always)
    func positionOfKey(matching: (PaddedBytes) -> Bool) -> Int {
        scope.events.firstMember(ofObjectAt: index, whereKey: matching) ?? Members.absent
    }

    @inline(__always)
    func positionOfPlainKey(_ key: KeyProbe) -> Int {
        let position = positionOfKey(matching: key.matches)
        return position >= 0 ? position : positionOfEquivalentKey(key)
    }

    /// For a key that no plain one matches. A few characters, such as the Kelvin sign, equal an ASCII one.
    @inline(never)
    func positionOfEquivalentKey(_ key: KeyProbe) -> Int {
        guard key.bytes.anyWord(satisfies: { !$0.isASCII }) else { return Members.absent }
        let text = String(decoding: key.bytes, as: UTF8.self)
        return children.first { at($0).keyToken.string == text } ?? Members.absent
    }
}
