// The way to a plain key whose value needs no rule. The generic part is inlined into the model, where the type is
// known and the tests on it fold away. Anything else falls through to `Mapper+Fields.swift`.
extension Mapper {
    @inlinable static var alongPath: Int { -3 }

    @inline(__always)
    private func isDirect(_ position: Int) -> Bool {
        (position >= 0 || position == Members.elsewhere && node.kind == .object) && node.context.modelState == nil
    }

    /// Whether a path is a single key as it stands.
    static func isKey(_ keyPath: String) -> Bool {
        !keyPath.isEmpty && !keyPath.withBytes(PathPunctuation.occurs)
    }

    /// As `Members.position(of:)`, or `alongPath` for anything but a single key.
    @inlinable @inline(always)
    func position(of keyPath: String, isNested: Bool) -> Int {
        if let key = KeyEnds(short: keyPath) {
            if isNested, key.count == 0 || PathPunctuation.occurs(in: key.head) || PathPunctuation.occurs(in: key.tail)
            {
                return Self.alongPath
            }
            let position = position(ofShort: key)
            if position != KeyEnds.undecided { return position }
        }
        return position(ofAny: keyPath, isNested: isNested)
    }

    @usableFromInline
    func position(ofShort key: KeyEnds) -> Int {
        members.position(ofShort: key)
    }

    @usableFromInline
    func position(ofAny keyPath: String, isNested: Bool) -> Int {
        keyPath.withBytes { position(ofBytes: $0, isNested: isNested) }
    }

    @inline(never)
    private func position(ofBytes key: Bytes, isNested: Bool) -> Int {
        isNested && (key.isEmpty || PathPunctuation.occurs(in: key)) ? Self.alongPath : members.position(ofBytes: key)
    }

    /// The position of the first key that the object has, or `alongPath` unless all the paths are single keys.
    @usableFromInline
    func position(ofAnyOf first: String, _ others: [String]) -> Int {
        var found = position(of: first, isNested: true)
        for keyPath in others {
            guard found == Members.absent || Self.isKey(keyPath) else { return Self.alongPath }
            if found == Members.absent { found = position(of: keyPath, isNested: true) }
        }
        return found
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

    @usableFromInline func isAbsent(at position: Int) -> Bool { position < 0 && isNil(at: position) }

    @usableFromInline
    func required<Value: Decodable>(at position: Int, _ keyPath: String, isNested: Bool) throws -> Value {
        guard isDirect(position) else {
            return try required(alongPath: keyPath, isNested: isNested)
        }
        return try members.required(at: position, key: DynamicKey(keyPath))
    }

    @usableFromInline
    func optional<Value: Decodable>(at position: Int, _ keyPath: String, isNested: Bool) throws -> Value? {
        guard isDirect(position) else {
            return try optional(alongPath: keyPath, isNested: isNested)
        }
        return try members.optional(at: position, key: DynamicKey(keyPath))
    }

    @usableFromInline
    func required<Value: Decodable>(anyOf first: String, _ others: [String]) throws -> Value {
        try firstValue(of: first, others, otherwise: required)
    }

    @usableFromInline
    func optional<Value: Decodable>(anyOf first: String, _ others: [String]) throws -> Value? {
        try firstValue(of: first, others) { (field: Field) throws -> Value? in try optional(field) }
    }
}
