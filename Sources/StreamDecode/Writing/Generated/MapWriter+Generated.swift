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
        tag names: [String], to key: String, then writePayload: (inout MapWriter) throws -> Void
    )
        throws
    {
        try write(names[0], to: key, keyPathIsNested: false)
        let tag = EnumTag(key: try writtenKey(key), names: names)
        session.tags.append((slot.serial, tag))
        defer { session.tags.removeLast() }
        session.relay?.tags.append(tag)
        try writePayload(&self)
    }

    /// Writes a case's tag and its payload. A `JSONValue` or `RawJSON` is read with the tag in it, and so must have it.
    public mutating func _write<Payload: Encodable>(
        tag names: [String], to key: String, of payload: Payload, by writePayload: (inout MapWriter) throws -> Void
    ) throws {
        guard Payload.self != JSONValue.self, Payload.self != RawJSON.self else {
            return try _write(whole: payload, tagAt: key, isItsOwn: names.contains)
        }
        try _write(tag: names, to: key, then: writePayload)
    }

    /// Writes a payload that brings its own tag.
    public mutating func _write(whole payload: some Encodable, tagAt key: String, isItsOwn: (String) -> Bool) throws {
        let text =
            try session.relay == nil
            ? session.text(atDepth: session.levels.top.depth) { try session.write(payload) }
            : StreamEncoder().text(of: payload)
        // Text that was read under `.convertFromSnakeCase` still has the key of the file.
        let object = Draft(.text(text))
        guard
            case .text(let tag) = try
                (object.child(at: .key(writtenKey(key))) ?? object.child(at: .key(key.snakeCased)))?.content,
            tag != Array("null".utf8), isItsOwn(try String(scalarJSON: tag))
        else {
            throw slot.refusal(
                "The payload must have a \(key.quotedAsJSON) that leads to its case, or it would not be read back.")
        }
        try session.relay == nil
            ? slot.write { try text.withBytes { try session.tokens.write(json: $0) } } : write(payload, to: "")
    }

    /// Writes the one property of a struct that is not `RawRepresentable`.
    public mutating func _write<Value: Encodable>(rawValue: Value?, of model: Any.Type, to key: String) throws {
        try write(rawValue, to: key)
    }

    /// Writes it as the whole value of one that is, unless it would be taken for the object that is read too.
    public mutating func _write<Value: Encodable>(
        rawValue: Value, of model: (some RawRepresentable).Type, to key: String
    )
        throws
    {
        try write(rawValue, to: Self.path(for: rawValue, orKey: key))
    }

    /// The same for an optional.
    public mutating func _write<Value: Encodable>(
        rawValue: Value?, of model: (some RawRepresentable).Type, to key: String
    ) throws {
        try write(rawValue, to: rawValue.map { try Self.path(for: $0, orKey: key) } ?? "")
    }

    /// Writes a flattened property that is no optional.
    public mutating func _write<Value: Encodable>(flattened value: Value, hasDefault: Bool) throws {
        try write(value, to: "")
    }

    /// The `encode(to:)` that the macro declares. It casts, since that method may lack the isolation of the conformance.
    public static func _encode<Model>(_ model: Model, to encoder: any Encoder) throws {
        guard let model = model as? any ReversibleMappable else {
            let message = "\(type(of: model)) can be written only on its actor. Declare it nonisolated."
            throw EncodingError.invalidValue(model, .init(codingPath: encoder.codingPath, debugDescription: message))
        }
        try write(model, toAny: encoder)
    }

    /// Writes the name of a case.
    public mutating func _write(nameOf value: some _GeneratedModel) throws {
        guard let name = value._name else { throw _refusal(ofUnknown: value) }
        try write(name, to: "")
    }

    /// The error for an `@Otherwise` case that would not be read back as itself.
    public func _refusal(ofUnknown value: Any) -> any Error {
        session.refusal(
            "The @Otherwise case of \(type(of: value)) can be written only with a payload that names no other case.",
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
        guard state?.dateStrategy == nil, try beginMember(key) else { return try write(value, unusual: key) }
        try session.write(value, at: .literal(key), from: session.members.top.start)
    }

    private static func path<Value: Encodable>(for rawValue: Value, orKey key: String) throws -> String {
        guard !TypeEncoders.reference(for: Value.self).with(\.isNeverObject),
            let text = try? StreamEncoder().text(of: rawValue)
        else { return "" }
        return try Draft(.text(text)).child(at: .key(key)) == nil ? "" : key
    }

    private func writtenKey(_ key: String) throws -> String {
        try session.keyMode.isDirect ? key : slot.member(DynamicKey(key), followsRules: true).step.key ?? key
    }

    @inline(__always)
    private func beginMember(_ key: LiteralKey) throws -> Bool { try session.beginMember(key, of: serial) }

    @inline(never)
    private mutating func write(_ value: some Encodable, unusual key: LiteralKey) throws {
        try write(value, along: Key(key.text, isNested: false))
    }
}
