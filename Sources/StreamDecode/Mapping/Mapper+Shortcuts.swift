// The way to a plain key whose value needs no rule. The generic part is inlined into the model, where the type is
// known and the tests on it fold away. Anything else falls through to `Mapper+Fields.swift`.
extension Mapper {
    /// As `Members.position(of:)`, with `elsewhere` for anything but a single key.
    @inlinable @inline(always)
    func position(of keyPath: String, isNested: Bool) -> Int {
        if let key = KeyEnds(short: keyPath), !(isNested && key.mayBePath), let position = position(ofShort: key) {
            return position
        }
        return position(ofAny: keyPath, isNested: isNested)
    }

    @usableFromInline
    func position(ofShort key: KeyEnds) -> Int? {
        members.position(ofShort: key)
    }

    @usableFromInline
    func position(ofAny keyPath: String, isNested: Bool) -> Int {
        let mayBePath = keyPath.isEmpty || keyPath.withBytes(PathPunctuation.occurs)
        return isNested && mayBePath ? Members.elsewhere : members.position(ofAny: keyPath)
    }

    @inlinable @inline(always)
    func exact<Value>(at position: Int) -> Value? {
        if Value.self == String.self { return exactString(at: position).flatMap { ifSameType($0, as: Value.self) } }
        if Value.self == Int.self { return exactInt(at: position).flatMap { ifSameType($0, as: Value.self) } }
        if Value.self == Double.self { return exactDouble(at: position).flatMap { ifSameType($0, as: Value.self) } }
        if Value.self == Bool.self { return exactBool(at: position).flatMap { ifSameType($0, as: Value.self) } }
        return nil
    }

    @usableFromInline func exactString(at position: Int) -> String? { members.exact(at: position) }
    @usableFromInline func exactInt(at position: Int) -> Int? { members.exact(at: position) }
    @usableFromInline func exactDouble(at position: Int) -> Double? { members.exact(at: position) }
    @usableFromInline func exactBool(at position: Int) -> Bool? { members.exact(at: position) }
    @usableFromInline func isNil(at position: Int) -> Bool { members.isNil(at: position) }

    @usableFromInline
    func required<Value: Decodable>(at position: Int, _ keyPath: String, isNested: Bool) throws -> Value {
        guard position >= 0, node.scope.modelState == nil else {
            return try required(try field(at: keyPath, isNested: isNested))
        }
        return try members.required(at: position, key: DynamicKey(keyPath), forgiving: true)
    }

    @usableFromInline
    func optional<Value: Decodable>(at position: Int, _ keyPath: String, isNested: Bool) throws -> Value? {
        guard position >= 0, node.scope.modelState == nil else {
            return try optional(try field(at: keyPath, isNested: isNested))
        }
        return try members.optional(at: position, key: DynamicKey(keyPath), forgiving: true)
    }
}

extension KeyEnds {
    /// False only for text that the path parser would read as one key.
    @inlinable @inline(always)
    var mayBePath: Bool { count == 0 || PathPunctuation.occurs(in: head) || PathPunctuation.occurs(in: tail) }
}
