/// One token of a document.
@nonexhaustive public enum JSONEvent: Hashable, Sendable {
    /// `{`.
    case startObject
    /// `}`.
    case endObject
    /// `[`.
    case startArray
    /// `]`.
    case endArray
    /// A member's key, as written.
    case key(String)
    /// A string value.
    case string(String)
    /// A number, with all its digits.
    case number(JSONNumber)
    /// `true` or `false`.
    case bool(Bool)
    /// `null`.
    case null
}

extension DecodedStream where Element == JSONEvent {
    /// The path of the last event's value: for a key, of the value that follows it, and for an end, of the container.
    public var path: JSONPath { pump.lock.withLock { (pump as? EventPump)?.path ?? .root } }

    /// The offset of the last event's first byte.
    public var byteOffset: Int { pump.lock.withLock { (pump as? EventPump)?.byteOffset ?? 0 } }
}
