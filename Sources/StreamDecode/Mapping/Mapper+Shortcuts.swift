// The way to a plain key whose value needs no rule. The generic part is inlined into the model, where the type is
// known and the tests on it fold away. Anything else falls through to `Mapper+Fields.swift`.
extension Mapper {
    @inlinable static var alongPath: Int { -3 }

    @inline(__always)
    private func isDirect(_ position: Int) -> Bool {
        (position >= 0 || position == Members.elsewhere && node.kind == .object) && node.scope.modelState == nil
    }

    /// As `Members.position(of:)`, or `alongPath` for anything but a single key.
    @inlinable @inline(always)
    func position(of keyPath: String, isNested: Bool) -> Int {
        if isNested, keyPath.isEmpty || PathPunctuation.occurs(in: keyPath) { return Self.alongPath }
        if let key = KeyEnds(short: keyPath), let position = position(ofShort: key) { return position }
        return position(ofAny: keyPath)
    }

    @usableFromInline
    func position(ofShort key: KeyEnds) -> Int? {
        members.position(ofShort: key)
    }

    @usableFromInline
    func position(ofAny key: String) -> Int {
        members.position(ofAny: key)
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
        guard isDirect(position) else {
            return try required(alongPath: keyPath, isNested: isNested)
        }
        return try members.required(at: position, key: DynamicKey(keyPath), forgiving: true)
    }

    @usableFromInline
    func optional<Value: Decodable>(at position: Int, _ keyPath: String, isNested: Bool) throws -> Value? {
        guard isDirect(position) else {
            return try required(alongPath: keyPath, isNested: isNested) as Value?
        }
        return try members.optional(at: position, key: DynamicKey(keyPath), forgiving: true)
    }

    @inline(never)
    private func required<Value: Decodable>(alongPath keyPath: String, isNested: Bool) throws -> Value {
        try required(try field(at: keyPath, isNested: isNested))
    }
}
