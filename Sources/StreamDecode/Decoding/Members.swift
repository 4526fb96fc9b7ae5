/// An object that has been opened for looking up keys. Both fronts read their properties through it.
///
/// The usual object has a few plain keys, and is searched from the front, by bytes, with no index at all.
struct Members {
    /// What `position(of:)` returns for a key that is absent.
    static var absent: Int { -1 }
    /// What it returns in a large object, whose values lie in other scopes.
    static var elsewhere: Int { -2 }
    private static var maxUnindexedMembers: UInt32 { 16 }

    let object: Node
    let index: MemberIndex?

    /// Opens an object. Like Foundation, this reads all its keys, and throws if one is not valid Unicode.
    @inline(__always)
    init(_ object: Node, appliesRules: Bool) throws {
        try object.expect(.object)
        self.object = object
        let event = object.event
        let isPlain = !event.isMarked && !event.isOpen && !object.scope.renamesKeys
        if isPlain {
            self.index = event.length > Self.maxUnindexedMembers ? LazyMemberIndex() : nil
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
    func position(of key: KeyProbe) -> Int {
        if let index { return index.position(of: key, in: object) }
        return object.positionOfPlainKey(key)
    }

    @inline(__always)
    func position(of key: String) -> Int {
        var key = key
        return key.withUTF8 { position(of: KeyProbe($0)) }
    }

    @inline(__always)
    func value(at position: Int, for key: String) throws -> Node? {
        position >= 0 ? object.at(position) : position == Self.absent ? nil : try index?.value(for: key, in: object)
    }

    @inline(__always)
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
        (try? (index ?? LazyMemberIndex()).names(in: object)) ?? []
    }

    /// The scalar at `position`, if that is a value of exactly this type.
    @inline(__always)
    func exact<Scalar: JSONScalar>(at position: Int) -> Scalar? {
        position >= 0 ? Scalar.exact(object.scope.text.token(object.scope.events[position])) : nil
    }

    @inline(never)
    func required<Value: Decodable>(at position: Int, key: some CodingKey) throws -> Value {
        try Plans.with(Value.self) {
            try $0.required(try value(at: position, for: key.stringValue), in: object, key: key)
        }
    }

    @inline(never)
    func optional<Value: Decodable>(at position: Int, key: some CodingKey) throws -> Value? {
        try Plans.with(Value.self) {
            try $0.optional(try value(at: position, for: key.stringValue), in: object, key: key)
        }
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
    func positionOfPlainKey(_ key: KeyProbe) -> Int {
        let (events, text) = (scope.events, scope.text)
        let end = index &+ Int(events[index].span) &- 1
        var cursor = index &+ 1
        while cursor < end {
            let event = events[cursor]
            if event.length == key.bytes.count, key.matches(padded: text.token(event).start) { return cursor &+ 1 }
            cursor &+= 1 &+ Int(events[cursor &+ 1].span)
        }
        return key.isASCII ? Members.absent : positionOfEquivalentKey(key.bytes)
    }

    /// A few characters, such as the Kelvin sign, equal an ASCII one.
    @inline(never)
    private func positionOfEquivalentKey(_ key: Bytes) -> Int {
        let text = String(decoding: key, as: UTF8.self)
        return keyIndices.first { at($0).token.text.string == text }.map { $0 + 1 } ?? Members.absent
    }

    /// The indices of the keys of an object that fits the window.
    var keyIndices: some Sequence<Int> {
        let events = scope.events
        return sequence(first: index + 1) { $0 + 1 + Int(events[$0 + 1].span) }.prefix(Int(event.length))
    }
}
