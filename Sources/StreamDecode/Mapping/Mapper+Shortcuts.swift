// The way to a plain key whose value needs no rule. The generic part is inlined into the model, where the type is
// known and the tests on it fold away. Anything else falls through to `Mapper+Fields.swift`.
extension Mapper {
    /// As `Members.position(of:)`, with `elsewhere` for anything but a single key.
    @usableFromInline
    func position(of keyPath: String, isNested: Bool) -> Int {
        var keyPath = keyPath
        return keyPath.withUTF8 {
            let probe = KeyProbe($0)
            return isNested && probe.mayBePath ? Members.elsewhere : members.position(of: probe)
        }
    }

    @inlinable @inline(__always)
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
        guard position >= 0, node.scope.fieldDateStrategies == nil else {
            return try required(try field(at: keyPath, isNested: isNested))
        }
        return try Plans.with(Value.self) { try $0.required(node.at(position), in: node, key: DynamicKey(keyPath)) }
    }

    @usableFromInline
    func optional<Value: Decodable>(at position: Int, _ keyPath: String, isNested: Bool) throws -> Value? {
        guard position >= 0, node.scope.fieldDateStrategies == nil else {
            return try optional(try field(at: keyPath, isNested: isNested))
        }
        return try Plans.with(Value.self) {
            try $0.optional(node.at(position), in: node, key: DynamicKey(keyPath), forgiving: true)
        }
    }
}

extension KeyProbe {
    /// False only for text that the path parser would read as one key.
    @inline(__always)
    fileprivate var mayBePath: Bool {
        guard bytes.count <= 16 else { return bytes.contains { ".[]*`".utf8.contains($0) } }
        return bytes.isEmpty || Self.holdsPathSyntax(head) || bytes.count > 8 && Self.holdsPathSyntax(tail)
    }

    @inline(__always)
    private static func holdsPathSyntax(_ word: UInt64) -> Bool {
        let bytes = unsafeBitCast(word, to: SIMD8<UInt8>.self)
        let found = (bytes .== 0x2E) .| (bytes .== 0x5B) .| (bytes .== 0x5D) .| (bytes .== 0x2A) .| (bytes .== 0x60)
        return unsafeBitCast(found, to: UInt64.self) != 0
    }
}
