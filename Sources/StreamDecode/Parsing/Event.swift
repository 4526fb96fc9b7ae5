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
/// Adding a value's span to its index steps over it. Offsets count from the start of the document and spans are
/// relative, so events can be moved between buffers unchanged.
struct Event: BitwiseCopyable {
    enum Kind: UInt8 {
        case number, nonFiniteNumber, null, `false`, `true`
        case string, key
        case array, object, arrayEnd, objectEnd
        /// Stands for a line of JSON Lines that did not parse.
        case brokenLine

        /// A scalar without quotes, which only a delimiter can end.
        var isBare: Bool { rawValue <= Kind.true.rawValue }
        var isText: Bool { self == .string || self == .key }
        var isContainer: Bool { self == .array || self == .object }
        var isEnd: Bool { self == .arrayEnd || self == .objectEnd }
    }

    private static var markBit: UInt64 { 0x80 }
    private static var noteBit: UInt64 { 0x40 }

    /// The offset, two flags, and the kind, from the top down.
    private var header: UInt64
    /// A scalar's bytes, without quotes, or a container's elements or members.
    var length: UInt32
    /// The events that a value takes up, or 0 for a container whose end has not been parsed yet.
    var span: UInt32

    @inline(__always)
    init(_ kind: Kind, offset: Int, length: Int, span: Int = 1, isMarked: Bool = false) {
        self.header = UInt64(truncatingIfNeeded: offset) &<< 8 | (isMarked ? Self.markBit : 0) | UInt64(kind.rawValue)
        self.length = UInt32(truncatingIfNeeded: length)
        self.span = UInt32(truncatingIfNeeded: span)
    }

    /// Sound because only `init` writes these bits, from a `Kind`.
    var kind: Kind { unsafeBitCast(UInt8(truncatingIfNeeded: header) & 0x3F, to: Kind.self) }

    /// Where the token's text starts: for a string or key, after the quote.
    var offset: Int { Int(truncatingIfNeeded: header &>> 8) }

    /// On a string or key: it holds escapes. On an object: some key is not plain ASCII.
    var isMarked: Bool { header & Self.markBit != 0 }

    var isOpen: Bool { span == 0 }

    var tokenStart: Int { kind.isText ? offset &- 1 : offset }

    var tokenEnd: Int {
        kind.isContainer || kind.isEnd ? offset &+ 1 : offset &+ Int(length) &+ (kind.isText ? 1 : 0)
    }

    /// A word that a consumer may keep in an end event, in place of its length and span. 0 until one is stored.
    var note: UInt {
        get { header & Self.noteBit == 0 ? 0 : UInt(truncatingIfNeeded: UInt64(span) << 32 | UInt64(length)) }
        set {
            header |= Self.noteBit
            (length, span) = (UInt32(truncatingIfNeeded: newValue), UInt32(UInt64(newValue) >> 32))
        }
    }

    /// Tells a container's opening event what its end has learned.
    @inline(__always)
    mutating func close(with end: Event) {
        header |= end.header & Self.markBit
        length = end.length
        span = end.span
    }
}
