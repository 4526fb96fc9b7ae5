/// What a ``ReversibleMappable`` model writes its properties to.
///
/// Keys come in the order in which they are written. Writing one twice throws an `EncodingError`.
public struct MapWriter {
    /// What only some models need. It is made on first use.
    final class State {
        @exclusivity(unchecked) var dateStrategy: DateStrategy?
        /// The containers along the last path, each with the step that leads to it.
        @exclusivity(unchecked) var openPath: [(step: JSONPath.Component, slot: Slot)] = []
        /// The containers along all the paths so far.
        @exclusivity(unchecked) var pathContainers: [Branch] = []
    }

    /// A key or path as the model gave it.
    @usableFromInline
    struct Key {
        @usableFromInline let text: String
        @usableFromInline let isNested: Bool
        @usableFromInline let short: ShortKey?

        @inlinable @inline(always)
        init(_ text: String, isNested: Bool) {
            (self.text, self.isNested, self.short) = (text, isNested, ShortKey(text))
        }
    }

    let session: EncodingSession
    let serial: Int
    var state: State?

    var slot: Slot { Slot(session: session, serial: serial, branch: nil) }

    /// - Parameter slot: That of a whole model.
    @inline(__always)
    static func write(_ model: some ReversibleMappable, to slot: Slot) throws {
        var map = MapWriter(session: slot.session, serial: slot.serial)
        if slot.session.sendAt != .max { slot.session.hold(asNeededBy: model) }
        try model.write(to: &map)
    }

    /// Writes a value at a path such as `"name"`, `"location.continent"` or `"[2]"`.
    ///
    /// Paths that start alike share one object. Indices come in order, and one that is passed over gets a null. At `""`
    /// an object's keys go into the model's own, and a scalar or an array is the model's whole value.
    ///
    /// - Parameters:
    ///   - value: Anything that is `Encodable`.
    ///   - keyPath: A ``JSONPath`` without wildcards.
    ///   - keyPathIsNested: Pass false to take the text as a single key, as you should for a key that comes from data.
    @inlinable @inline(always)
    public mutating func write<Value: Encodable>(_ value: Value, to keyPath: String, keyPathIsNested: Bool = true)
        throws
    {
        let key = Key(keyPath, isNested: keyPathIsNested)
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

    /// Writes a value at a path, and leaves it out if it is nil. At `""` a nil string, number or array is null.
    @inlinable @inline(always)
    public mutating func write<Value: Encodable>(_ value: Value?, to keyPath: String, keyPathIsNested: Bool = true)
        throws
    {
        if keyPathIsNested, keyPath.isEmpty { return try _write(flattened: value, hasDefault: false) }
        guard let value else { return try leaveOut(keyPath, keyPathIsNested) }
        try writePresent(value, keyPath, keyPathIsNested)
    }

    /// Writes `null` at a path.
    public mutating func writeNull(to keyPath: String, keyPathIsNested: Bool = true) throws {
        try write(any: Bool?.none, Key(keyPath, isNested: keyPathIsNested))
    }

    /// How this model's own dates are written from here on: so that this strategy reads them back. At first that is left to
    /// the type or else the encoder, and if neither names one they are ISO 8601. The models inside are not affected.
    public var dateStrategy: DateStrategy {
        get { state?.dateStrategy ?? .unnamed }
        set { madeState().dateStrategy = newValue.method == nil ? nil : newValue }
    }

    /// The encoder's `userInfo`.
    public var userInfo: [CodingUserInfoKey: Any] { session.userInfo }

    mutating func madeState() -> State {
        let made = state ?? State()
        state = made
        return made
    }

    @inlinable @inline(always)
    mutating func writePresent<Value: Encodable>(_ value: Value, _ keyPath: String, _ isNested: Bool) throws {
        try write(value, to: keyPath, keyPathIsNested: isNested)
    }

    @usableFromInline
    mutating func write(string value: String, _ key: Key) throws {
        try write(value, key) { try $0.write(value) }
    }

    @usableFromInline
    mutating func write(int value: Int, _ key: Key) throws {
        try write(value, key) { try $0.write(Int64(value)) }
    }

    @usableFromInline
    mutating func write(double value: Double, _ key: Key) throws {
        guard value.isFinite else { return try write(value, along: key) }
        try write(value, key) { try $0.write(finite: value) }
    }

    @usableFromInline
    mutating func write(bool value: Bool, _ key: Key) throws {
        try write(value, key) { try $0.write(value) }
    }

    @usableFromInline
    mutating func write<Value: Encodable>(any value: Value, _ key: Key) throws {
        guard state?.dateStrategy == nil, try beginMember(key) else { return try write(value, along: key) }
        try session.write(value, asMember: key.text)
    }

    /// A row of nothing but nils is still an array.
    @usableFromInline
    func leaveOut(_ keyPath: String, _ isNested: Bool) throws {
        if isNested, slot.isLast(in: .blank) { try openIfRow(keyPath) }
    }

    @inline(__always)
    private mutating func write(_ value: some Encodable, _ key: Key, token: (inout TokenWriter) throws -> Void) throws {
        try beginMember(key) ? session.write(token: token) : write(value, along: key)
    }

    @inline(__always)
    private func beginMember(_ key: Key) throws -> Bool {
        if let short = key.short, try session.beginMember(short, of: serial) { return true }
        return try key.isNested
            ? session.beginMember(path: key.text, of: serial) : session.beginMember(key.text, of: serial)
    }
}

extension EncodingSession {
    /// Writes the value of the member that has just begun the quick way.
    @inline(__always)
    func write(_ value: some Encodable, asMember key: String) throws {
        @inline(__always) func write(at key: BorrowedKey) throws {
            try self.write(value, at: .key(key), from: members.top.start)
        }
        try BorrowedKey.lend(text: key, to: write)
    }
}
