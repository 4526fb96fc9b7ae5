// Only generated code makes these calls. The macro has checked that each key is plain.
extension MapWriter {
    /// Writes a property.
    @inlinable @inline(always)
    public mutating func _write<Value: Encodable>(_ value: Value, to key: StaticString) throws {
        let key = LiteralKey(key)
        if let value = ifSameType(value, as: String.self) {
            try write(string: value, key)
        } else if let value = ifSameType(value, as: Int.self) {
            try write(int: value, key)
        } else if let value = ifSameType(value, as: Double.self) {
            try write(double: value, key)
        } else if let value = ifSameType(value, as: Bool.self) {
            try write(bool: value, key)
        } else {
            try write(any: value, key)
        }
    }

    /// Writes a property, and leaves it out if it is nil.
    @inlinable @inline(always)
    public mutating func _write<Value: Encodable>(_ value: Value?, to key: StaticString) throws {
        if let value { try _write(value, to: key) }
    }

    /// Writes the first of a case's names as its tag, and then a payload that may have the tag's key too.
    public mutating func _write(
        tag names: String..., to key: String, then writePayload: (inout MapWriter) throws -> Void
    )
        throws
    {
        try write(names[0], to: key, keyPathIsNested: false)
        let written =
            try session.keyMode.isDirect ? key : slot.member(DynamicKey(key), followsRules: true).step.key ?? key
        let tag = EnumTag(key: written, names: names)
        session.tags.append((slot.serial, tag))
        defer { session.tags.removeLast() }
        session.relay?.tags.append(tag)
        try writePayload(&self)
    }

    /// Writes the name of a case.
    public mutating func _write(nameOf value: some _GeneratedModel) throws {
        guard let name = value._name else { throw _refusal(ofUnknown: value) }
        try write(name, to: "")
    }

    /// The error for an `@Otherwise` case that has kept nothing of what it was read from.
    public func _refusal(ofUnknown value: Any) -> any Error {
        session.refusal(
            "\(type(of: value)).\(value) stands for a value that it has not kept, so it cannot be written. Give it a payload.",
            of: value)
    }

    /// A property wrapper, or nil if what it wraps is nil.
    @inlinable
    public static func _wrapper<Wrapper, Value>(_ wrapper: Wrapper, unlessNil value: Value?) -> Wrapper? {
        value == nil ? nil : wrapper
    }

    @usableFromInline
    mutating func write(string value: String, _ key: LiteralKey) throws {
        try beginMember(key) ? session.write { try $0.write(value) } : write(value, unusual: key)
    }

    @usableFromInline
    mutating func write(int value: Int, _ key: LiteralKey) throws {
        try beginMember(key) ? session.write { try $0.write(Int64(value)) } : write(value, unusual: key)
    }

    @usableFromInline
    mutating func write(double value: Double, _ key: LiteralKey) throws {
        guard value.isFinite else { return try write(any: value, key) }
        try beginMember(key) ? session.write { try $0.write(finite: value) } : write(value, unusual: key)
    }

    @usableFromInline
    mutating func write(bool value: Bool, _ key: LiteralKey) throws {
        try beginMember(key) ? session.write { try $0.write(value) } : write(value, unusual: key)
    }

    @usableFromInline
    mutating func write<Value: Encodable>(any value: Value, _ key: LiteralKey) throws {
        guard isPlain else {
            guard state?.dateStrategy == nil, try beginMember(key) else { return try write(value, unusual: key) }
            return try session.write(value, at: .literal(key), from: session.members.top.start)
        }
        try session.tokens.write(compact: key)
        session.trail.steps.append(.literal(key))
        defer { session.trail.steps.removeLast() }
        try session.write(value)
    }

    @inline(__always)
    private func beginMember(_ key: LiteralKey) throws -> Bool {
        guard isPlain else { return try session.beginMember(key, of: serial) }
        try session.tokens.write(compact: key)
        return true
    }

    @inline(never)
    private mutating func write(_ value: some Encodable, unusual key: LiteralKey) throws {
        try write(value, along: Key(key.text, isNested: false))
    }
}
