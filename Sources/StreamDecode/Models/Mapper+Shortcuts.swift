// The way to a plain key whose value needs no rule. The generic part is inlined into the model, where the type is
// known and the tests on it fold away. Anything else falls through to `Mapper+Paths.swift`.
extension Mapper {
    /// Whether a path is a single key as it stands.
    static func isKey(_ keyPath: String) -> Bool { keyPath.withBytes(isKey) }

    @inline(__always)
    private static func isKey(_ keyPath: Bytes) -> Bool { !keyPath.isEmpty && !PathPunctuation.occurs(in: keyPath) }

    /// Like `Members.find`. Anything but a single key is undecided.
    @inlinable @inline(always)
    func find(_ keyPath: String, isNested: Bool) -> Lookup {
        guard let key = SearchKey(short: keyPath) else { return find(unusual: keyPath, isNested: isNested) }
        let isKey = key.count > 0 && !PathPunctuation.occurs(in: key.head) && !PathPunctuation.occurs(in: key.tail)
        return isKey || !isNested ? find(count: key.count, head: key.head, tail: key.tail) : .undecided
    }

    @usableFromInline
    func find(count: Int, head: UInt64, tail: UInt64) -> Lookup {
        members.find(short: SearchKey(count: count, head: head, tail: tail))
    }

    @usableFromInline
    func find(unusual keyPath: String, isNested: Bool) -> Lookup {
        keyPath.withBytes { find(bytes: $0, isNested: isNested) }
    }

    @inline(never)
    private func find(bytes keyPath: Bytes, isNested: Bool) -> Lookup {
        !isNested || Self.isKey(keyPath) ? members.find(bytes: keyPath) : .undecided
    }

    /// The first key that the object has. It is undecided unless all the paths are single keys.
    @usableFromInline
    func find(anyOf first: String, _ others: [String]) -> Lookup {
        var lookup = find(first, isNested: true)
        for keyPath in others {
            guard lookup == .absent || Self.isKey(keyPath) else { return .undecided }
            if lookup == .absent { lookup = find(keyPath, isNested: true) }
        }
        // An audit must hear of all the keys.
        return members.object.facts.contains(.isInspected) ? .undecided : lookup
    }

    @inlinable @inline(always)
    func exact<Value>(at lookup: Lookup) -> Value? {
        if Value.self == String.self { return exactString(at: lookup).flatMap { ifSameType($0, as: Value.self) } }
        if Value.self == Int.self { return exactInt(at: lookup).flatMap { ifSameType($0, as: Value.self) } }
        if Value.self == Double.self { return exactDouble(at: lookup).flatMap { ifSameType($0, as: Value.self) } }
        if Value.self == Bool.self { return exactBool(at: lookup).flatMap { ifSameType($0, as: Value.self) } }
        return nil
    }

    @usableFromInline func exactString(at lookup: Lookup) -> String? { members.exact(at: lookup) }
    @usableFromInline func exactInt(at lookup: Lookup) -> Int? { members.exact(at: lookup) }
    @usableFromInline func exactDouble(at lookup: Lookup) -> Double? { members.exact(at: lookup) }
    @usableFromInline func exactBool(at lookup: Lookup) -> Bool? { members.exact(at: lookup) }
    @usableFromInline func isNil(at lookup: Lookup) -> Bool { members.isNil(at: lookup) }

    @usableFromInline func isAbsent(at lookup: Lookup) -> Bool { lookup == .absent && isNil(at: lookup) }

    @usableFromInline
    func required<Value: Decodable>(at lookup: Lookup, _ keyPath: String, isNested: Bool) throws -> Value {
        guard isMember(lookup, keyPath, isNested: isNested) else {
            return try required(along: keyPath, isNested: isNested)
        }
        return try members.required(at: lookup, key: DynamicKey(keyPath))
    }

    /// An optional of a hand-written model, which is also nil if its value is malformed.
    @usableFromInline
    func nilIfUnreadable<Value: Decodable>(at lookup: Lookup, _ keyPath: String, isNested: Bool) throws -> Value? {
        guard isMember(lookup, keyPath, isNested: isNested) else {
            return try nilIfUnreadable(along: keyPath, isNested: isNested)
        }
        return try members.optional(at: lookup, key: DynamicKey(keyPath))
    }

    /// Whether the value can be read as a keyed container reads it: by a single key, and with no date strategy.
    private func isMember(_ lookup: Lookup, _ keyPath: String, isNested: Bool) -> Bool {
        guard node.context.modelState == nil else { return false }
        return lookup != .undecided || node.isLarge && node.kind == .object && (!isNested || Self.isKey(keyPath))
    }
}
