/// One token of the document, in 16 bytes. It points into the source text instead of holding a copy.
///
///     {"a":[1,22]}    index  kind       offset  length  span
///                     0      object     0       1       7
///                     1      key        2       1       1
///                     2      array      5       2       4
///                     3      number     6       1       1
///                     4      number     8       2       1
///                     5      arrayEnd   10      2       4
///                     6      objectEnd  11      1       7
///
/// Offsets count from the start of the document and spans are relative, so events can be moved between buffers
/// unchanged. Nothing changes them once they are parsed. `EventView` steps through them.
struct Event: BitwiseCopyable {
    enum Kind: UInt8, CaseIterable {
        case number, nonFiniteNumber, null, `false`, `true`
        case string, key
        case array, object, arrayEnd, objectEnd
        /// Stands for a line of JSON Lines that did not parse.
        case brokenLine
        /// In a snapshot, a string whose end has not arrived. It has no text, so that nothing can take it for a whole one.
        case openString

        /// A scalar without quotes, which only a delimiter can end.
        @inline(__always)
        var isBare: Bool { rawValue <= Kind.true.rawValue }
        @inline(__always)
        var isText: Bool { self == .string || self == .key }
        @inline(__always)
        var isContainer: Bool { self == .array || self == .object }
        @inline(__always)
        var isEnd: Bool { self == .arrayEnd || self == .objectEnd }
    }

    private static var escapesBit: UInt64 { 0x80 }
    private static var unusualKeyBit: UInt64 { 0x40 }
    private static var sharedLineBit: UInt64 { 0x20 }
    private static var looseBit: UInt64 { 0x10 }

    /// The offset, four flags, and the kind, from the top down.
    private var header: UInt64
    /// A scalar's bytes, without quotes, or a container's elements or members.
    private(set) var length: UInt32
    /// The events that a value takes up, or 0 for a container whose end has not been parsed yet.
    private(set) var span: UInt32

    @inline(__always)
    init(_ kind: Kind, offset: Int, length: Int, span: Int = 1, hasEscapes: Bool = false, hasUnusualKey: Bool = false) {
        let flags = (hasEscapes ? Self.escapesBit : 0) | (hasUnusualKey ? Self.unusualKeyBit : 0)
        self.header = UInt64(truncatingIfNeeded: offset) &<< 8 | flags | UInt64(kind.rawValue)
        self.length = UInt32(truncatingIfNeeded: length)
        self.span = UInt32(truncatingIfNeeded: span)
    }

    /// Only `init` writes these bits, from a `Kind`, so there is always one.
    @inline(__always)
    var kind: Kind { unsafeBitCast(UInt8(truncatingIfNeeded: header) & 0x0F, to: Kind.self) }

    /// Where the token's text starts: for a string or key, after the quote.
    @inline(__always)
    var offset: Int { Int(truncatingIfNeeded: header &>> 8) }

    /// For a string or key.
    @inline(__always)
    var hasEscapes: Bool { header & Self.escapesBit != 0 }

    /// For an object: whether some key has escapes or is not ASCII.
    @inline(__always)
    var hasUnusualKey: Bool { header & Self.unusualKeyBit != 0 }

    /// For a key without quotes, a brace that is not written, a number in a form that only JSON5 has, or a broken line
    /// that more input could yet complete.
    var isLoose: Bool {
        @inline(__always) get { header & Self.looseBit != 0 }
        set { header = newValue ? header | Self.looseBit : header & ~Self.looseBit }
    }

    /// For a record of JSON Lines: whether a comma or another record stands on its line.
    var sharesLine: Bool {
        @inline(__always) get { header & Self.sharedLineBit != 0 }
        set { header = newValue ? header | Self.sharedLineBit : header & ~Self.sharedLineBit }
    }

    /// Whether it is an object without an unusual key.
    @inline(__always)
    var isPlainObject: Bool { header & (0x0F | Self.unusualKeyBit) == UInt64(Kind.object.rawValue) }

    /// For a container: whether its end is not among these events.
    @inline(__always)
    var isUnclosed: Bool { span == 0 }

    /// Whether the value is a scalar, or a whole container of nothing else.
    @inline(__always)
    var isFlat: Bool { !kind.isContainer || span == (kind == .object ? length &* 2 : length) &+ 2 }

    @inline(__always)
    var tokenStart: Int { kind.isText ? offset &- delimiterBytes : offset }

    @inline(__always)
    var tokenEnd: Int {
        kind.isContainer || kind.isEnd
            ? offset &+ delimiterBytes : offset &+ Int(length) &+ (kind.isText ? delimiterBytes : 0)
    }

    /// The length of a quote or bracket.
    @inline(__always)
    private var delimiterBytes: Int { isLoose ? 0 : 1 }

    /// The same token, that many bytes further on.
    @inline(__always)
    func moved(by bytes: Int) -> Event {
        var event = self
        event.header &+= UInt64(truncatingIfNeeded: bytes) &<< 8
        return event
    }

    /// Tells a container's opening event what its end has learned.
    @inline(__always)
    mutating func close(with end: Event) {
        header |= end.header & Self.unusualKeyBit
        length = end.length
        span = end.span
    }
}

extension Event.Kind {
    /// The JSON type, as messages and repairs name it.
    var typeName: String {
        switch self {
        case .number, .nonFiniteNumber: "number"
        case .null: "null"
        case .false, .true: "bool"
        case .string, .key, .openString: "string"
        case .array, .arrayEnd: "array"
        case .object, .objectEnd: "object"
        case .brokenLine: "broken line"
        }
    }

    var phrase: String { self == .null ? typeName : (isContainer ? "an " : "a ") + typeName }

    func mismatchMessage(wanted: String) -> String {
        String(joining: "Expected to decode ", wanted, " but found ", phrase, " instead.")
    }

    /// The type that Foundation's errors name for a container of this kind.
    var swiftType: Any.Type { self == .array ? [Any].self : [String: Any].self }
}
