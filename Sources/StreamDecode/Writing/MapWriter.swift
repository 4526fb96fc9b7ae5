/// What a ``ReversibleMappable`` model writes its properties to.
///
/// Keys come in the order in which they are written. Writing one twice throws an `EncodingError`.
public struct MapWriter {
    /// What only some models need. It is made on first use.
    final class State {
        var dateStrategy: DateStrategy?
        /// The containers along the last path, each with the step that leads to it.
        var openPath: [(step: JSONPath.Component, slot: Slot)] = []
    }

    let session: EncodingSession
    private let serial: Int
    var state: State?

    var slot: Slot { Slot(session: session, serial: serial, branch: nil) }

    /// - Parameter slot: That of a whole model.
    @inline(__always)
    static func write(_ model: some ReversibleMappable, to slot: Slot) throws {
        var map = MapWriter(session: slot.session, serial: slot.serial)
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
        if let value = ifSameType(value, as: String.self) {
            try write(string: value, keyPath, keyPathIsNested)
        } else if let value = ifSameType(value, as: Int.self) {
            try write(int: value, keyPath, keyPathIsNested)
        } else if let value = ifSameType(value, as: Double.self) {
            try write(double: value, keyPath, keyPathIsNested)
        } else if let value = ifSameType(value, as: Bool.self) {
            try write(bool: value, keyPath, keyPathIsNested)
        } else {
            try write(any: value, keyPath, keyPathIsNested)
        }
    }

    /// Writes a value at a path, and leaves it out if it is nil.
    @inlinable @inline(always)
    public mutating func write<Value: Encodable>(_ value: Value?, to keyPath: String, keyPathIsNested: Bool = true)
        throws
    {
        guard let value else { return try leaveOut(keyPath, keyPathIsNested) }
        try writePresent(value, keyPath, keyPathIsNested)
    }

    /// Writes `null` at a path.
    public mutating func writeNull(to keyPath: String, keyPathIsNested: Bool = true) throws {
        try write(any: Bool?.none, keyPath, keyPathIsNested)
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
    mutating func write(string value: String, _ keyPath: String, _ isNested: Bool) throws {
        try write(value, keyPath, isNested) { try $0.write(value) }
    }

    @usableFromInline
    mutating func write(int value: Int, _ keyPath: String, _ isNested: Bool) throws {
        try write(value, keyPath, isNested) { try $0.write(Int64(value)) }
    }

    @usableFromInline
    mutating func write(double value: Double, _ keyPath: String, _ isNested: Bool) throws {
        guard value.isFinite else { return try write(value, along: keyPath, isNested: isNested) }
        try write(value, keyPath, isNested) { try $0.write(finite: value) }
    }

    @usableFromInline
    mutating func write(bool value: Bool, _ keyPath: String, _ isNested: Bool) throws {
        try write(value, keyPath, isNested) { try $0.write(value) }
    }

    @usableFromInline
    mutating func write<Value: Encodable>(any value: Value, _ keyPath: String, _ isNested: Bool) throws {
        let start = session.tokens.position
        guard state == nil, try beginMember(keyPath, isNested) else {
            return try write(value, along: keyPath, isNested: isNested)
        }
        try BorrowedKey.lend(text: keyPath) { try slot.write(value, at: .key($0), from: start) }
    }

    /// A row of nothing but nils is still an array.
    @usableFromInline
    func leaveOut(_ keyPath: String, _ isNested: Bool) throws {
        if isNested, slot.isLast(in: .blank) { try openIfRow(keyPath) }
    }

    @inline(__always)
    private mutating func write(
        _ value: some Encodable, _ keyPath: String, _ isNested: Bool, token: (inout TokenWriter) throws -> Void
    ) throws {
        try beginMember(keyPath, isNested)
            ? session.write(token: token) : write(value, along: keyPath, isNested: isNested)
    }

    @inline(__always)
    private func beginMember(_ keyPath: String, _ isNested: Bool) throws -> Bool {
        try isNested ? session.beginMember(path: keyPath, of: serial) : session.beginMember(keyPath, of: serial)
    }
}
