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
        let mayBePath = KeyEnds(short: keyPath)?.mayBePath ?? !JSONPathParser.isBare(keyPath)
        return isNested && mayBePath ? Members.elsewhere : members.position(ofAny: keyPath)
    }

    @inlinable @inline(always)
    func exact<Value>(at position: Int) -> Value? {
        if Value.self == String.self { return exactString(at: position).map { unsafeBitCast($0, to: Value.self) } }
        if Value.self == Int.self { return exactInt(at: position).map { unsafeBitCast($0, to: Value.self) } }
        if Value.self == Double.self { return exactDouble(at: position).map { unsafeBitCast($0, to: Value.self) } }
        if Value.self == Bool.self { return exactBool(at: position).map { unsafeBitCast($0, to: Value.self) } }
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
    var mayBePath: Bool { count == 0 || Self.holdsPathSyntax(head) || Self.holdsPathSyntax(tail) }

    @inlinable @inline(always)
    static func holdsPathSyntax(_ word: UInt64) -> Bool {
        // Subtracting 1 from each byte sets the top bit of one that was zero, and of none unless one was.
        func zeroBytes(_ word: UInt64) -> UInt64 { (word &- 0x0101_0101_0101_0101) & ~word }
        func bytes(equalTo byte: UInt64) -> UInt64 { zeroBytes(word ^ byte &* 0x0101_0101_0101_0101) }
        let found =
            bytes(equalTo: 0x2E) | bytes(equalTo: 0x5B) | bytes(equalTo: 0x5D) | bytes(equalTo: 0x2A)
            | bytes(equalTo: 0x60)
        return found & 0x8080_8080_8080_8080 != 0
    }
}
