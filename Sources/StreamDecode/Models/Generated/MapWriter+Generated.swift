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

    /// Writes a property whose dates have a strategy of their own.
    public mutating func _write(dates strategy: DateStrategy, by write: (inout MapWriter) throws -> Void) throws {
        let outer = dateStrategy
        dateStrategy = strategy
        defer { dateStrategy = outer }
        try write(&self)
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

    /// Like the `_write` above, for an optional.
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

    @inline(__always)
    private func beginMember(_ key: LiteralKey) throws -> Bool { try session.beginMember(key, of: serial) }

    @inline(never)
    private mutating func write(_ value: some Encodable, unusual key: LiteralKey) throws {
        try write(value, along: Key(key.text, isNested: false))
    }
}
