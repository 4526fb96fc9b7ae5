/// Appends JSON to a buffer, a token at a time. All that the library writes goes through it.
///
/// Each value is written with a comma after it, which a closing bracket takes back. So every element or member is one
/// piece of text, which can be moved or removed without a look at its neighbours.
struct TokenWriter: ~Copyable {
    var buffer: GrowingBuffer<UInt8> = GrowingBuffer(capacity: 1024)
    /// The bytes before the buffer, which have gone to a destination.
    private(set) var sentCount: Int = 0
    /// The containers that are open.
    var depth: Int = 0
    private(set) var isPretty: Bool = false
    /// A slash, or if those are not escaped, a byte that is escaped anyway.
    private(set) var escapedSlash: ByteVector = ByteVector(repeating: UInt8(ascii: "/"))

    mutating func format(isPretty: Bool, escapesSlashes: Bool) {
        (self.isPretty, escapedSlash) = (isPretty, ByteVector(repeating: UInt8(ascii: escapesSlashes ? "/" : "\"")))
    }

    /// The compact text of the one value that `write` writes.
    static func text(_ write: (inout TokenWriter) throws -> Void) rethrows -> String {
        var tokens = TokenWriter()
        tokens.format(isPretty: false, escapesSlashes: false)
        try write(&tokens)
        return String(decoding: tokens.value(from: 0), as: UTF8.self)
    }

    /// The offset in the document of the next byte.
    var position: Int { @inline(__always) get { sentCount &+ buffer.count } }

    /// The text between two positions that have not been sent.
    func text(_ range: Range<Int>) -> Bytes {
        buffer.bytes.slice(range.lowerBound - sentCount..<range.upperBound - sentCount)
    }

    /// The last value, which starts at `start`, without its comma.
    func value(from start: Int) -> Bytes { text(start..<position - 1) }

    mutating func takeBack(to position: Int) {
        buffer.setCount(position - sentCount)
    }

    /// Forgets the text before a position.
    mutating func markSent(upTo position: Int) {
        buffer.removeFirst(position - sentCount)
        sentCount = position
    }

    @inline(__always)
    mutating func open(_ kind: Event.Kind) throws {
        try buffer.append(upTo: 1) { $0.put(kind == .object ? "{" : "[") }
        depth &+= 1
    }

    @inline(__always)
    mutating func close(_ kind: Event.Kind) throws {
        depth &-= 1
        if isPretty { try endLines() }
        try buffer.append(upTo: 8) {
            _ = $0.remove(last: ",")
            $0.put(closing: kind)
        }
    }

    /// What comes before an element or a key.
    @inline(__always)
    mutating func beginChild() throws {
        if isPretty { try beginLine() }
    }

    /// The bytes that `beginChild` writes.
    func indentationCount(atDepth depth: Int) -> Int { isPretty ? 1 + 2 * depth : 0 }

    @inline(__always)
    mutating func write(_ value: Bool) throws {
        try buffer.append(upTo: 8) { $0.put(value) }
    }

    mutating func writeNull() throws { try write(json: Bytes("null")) }

    /// A whole value that is JSON already.
    @inline(__always)
    mutating func write(json: Bytes) throws {
        try buffer.append(upTo: json.count &+ 1) {
            $0.put(json)
            $0.put(",")
        }
    }

    @inline(never)
    private mutating func beginLine() throws {
        let depth = depth
        try buffer.append(upTo: 2 * depth + 9) { cursor in
            cursor.put("\n")
            for left in stride(from: 2 * depth, to: 0, by: -8) {
                cursor.put(word: 0x2020_2020_2020_2020, keeping: min(left, 8))
            }
        }
    }

    /// An empty container has a blank line in it, as Foundation writes it.
    @inline(never)
    private mutating func endLines() throws {
        try buffer.append(upTo: 1) { if !$0.remove(last: ",") { $0.put("\n") } }
        try beginLine()
    }
}

extension OutputCursor {
    /// `true,` or `false,`.
    @inline(__always)
    mutating func put(_ value: Bool) { put(word: value ? 0x2C_6575_7274 : 0x2C65_736C_6166, keeping: value ? 5 : 6) }

    @inline(__always)
    mutating func put(closing kind: Event.Kind) { put(word: kind == .object ? 0x2C7D : 0x2C5D, keeping: 2) }
}
