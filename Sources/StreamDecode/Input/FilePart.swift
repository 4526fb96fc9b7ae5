/// A run of whole records in a file, for resuming a job or sharing it out. Read it with ``JSONSource/part(_:of:)``.
///
/// It comes from ``DecodedStream/remainder``, ``StreamDecoder/parts(of:count:at:)`` or
/// ``StreamDecoder/lineParts(of:count:)``. It does not hold the file's name, so it fits a copy on another machine. What
/// one release has encoded, every later one decodes.
///
/// The stored form has these keys:
///
/// | Key | Value |
/// |---|---|
/// | `version` | 1 |
/// | `call` | `elements`, `entries`, `matches`, `lines` or `values` |
/// | `path` | The call's path. The parts of `lineParts` have none, and serve any |
/// | `fileSize` | The file's size. A part with an `end` needs exactly that, and any other at least that |
/// | `fileDigest` | A digest of the file, or of 16 samples of it |
/// | `start`, `end` | Places in the file. They are absent for its own start and end |
///
/// A place has the `offset`, `line` and `column` in the text, a `digest` of the `digestBytes` bytes before it, and the
/// containers that are `open` there, outermost first. An array with n elements begun is `{"count": n}`, an object is
/// `{"key": k}`, and an object before its first member is `{}`. The top level of `lines` and `values` counts as an
/// array.
///
/// A file of more than 64 KB is sampled in blocks of 4 KB. The last ends at `fileSize`, and block i before it starts at
/// i × ⌊(`fileSize` − 4096) / 15⌋. So an edit that keeps the size, and touches neither a sample nor a cut, goes
/// unnoticed. A digest starts as `cbf29ce484222325`. For each little-endian word of 8 bytes, of which the last is
/// padded with zeros, it becomes p xor (p >> 32), where p is (digest xor word) × `9e3779b97f4a7c15` modulo 2⁶⁴.
public struct FilePart: Hashable, Sendable {
    /// The parallel streams count as their serial ones.
    enum Call: String, Codable {
        case elements, entries, matches, lines, values

        /// Whether the records lie in any number of top-level values.
        var isIndexed: Bool { self == .lines || self == .values }
    }

    var call: Call
    /// Nil for whole lines, which serve any path.
    var path: String?
    /// The size of the file when the part was made.
    let fileSize: Int
    let fileDigest: Fingerprint
    /// Nil for the start of the file.
    var start: Bookmark?
    /// Nil for its end, however far it has grown.
    var end: Bookmark?
}

// A lenient decoder must not make a part out of what is left of one.
extension FilePart: Codable, StrictlyDecoded {
    private static var version: Int { 1 }

    private enum CodingKeys: CodingKey {
        case version, call, path, fileSize, fileDigest, start, end
    }

    /// Reads a stored part. One from a later release with another format is refused.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        let version = try container.decode(Int.self, forKey: .version)
        guard version == Self.version else {
            let message = "The part has format \(version), and this release of StreamDecode knows only \(Self.version)."
            throw DecodingError.dataCorruptedError(forKey: .version, in: container, debugDescription: message)
        }
        self.call = try container.decode(Call.self, forKey: .call)
        self.path = try container.decodeIfPresent(String.self, forKey: .path)
        self.fileSize = try container.decode(Int.self, forKey: .fileSize)
        self.fileDigest = try container.decode(Fingerprint.self, forKey: .fileDigest)
        self.start = try container.decodeIfPresent(Bookmark.self, forKey: .start)
        self.end = try container.decodeIfPresent(Bookmark.self, forKey: .end)
        guard fileSize >= 0, start?.isSound != false, end?.isSound != false, start?.offset ?? 0 <= end?.offset ?? .max
        else {
            throw DecodingError.dataCorrupted(Location(codingPath: decoder.codingPath).context("The part is damaged."))
        }
    }

    /// Writes the part with the version of its format.
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(Self.version, forKey: .version)
        try container.encode(call, forKey: .call)
        try container.encodeIfPresent(path, forKey: .path)
        try container.encode(fileSize, forKey: .fileSize)
        try container.encode(fileDigest, forKey: .fileDigest)
        try container.encodeIfPresent(start, forKey: .start)
        try container.encodeIfPresent(end, forKey: .end)
    }
}

/// A place between two records, with all that it takes to read on from there. Its names are part of a stored format.
struct Bookmark: Hashable, Sendable, Codable {
    /// A container that is open there. The top level of `lines` and `values` counts as an array.
    struct Level: Hashable, Sendable, Codable {
        /// For an array: how many elements have begun.
        var count: Int?
        /// For an object: the key of the member that began last, if one has. The innermost is not needed, and is empty.
        var key: String?

        var isObject: Bool { count == nil }
        var hasChildren: Bool { key != nil || count ?? 0 > 0 }
        /// The step to that element or member.
        var step: JSONPath.Component { count.map { .index($0 - 1) } ?? .key(key ?? "") }
    }

    static var maxCheckedBytes: Int { 64 }

    let offset: Int
    let line: Int
    let column: Int
    let open: [Level]
    /// How much of the text before the place `digest` covers.
    let digestBytes: Int
    let digest: Fingerprint

    var position: TextPosition { TextPosition(offset: offset, line: line, lineStart: offset - column + 1) }

    /// Whether the numbers are ones that can be counted on from.
    var isSound: Bool {
        let range = 0...Int.max / 4
        return range ~= offset && range ~= line && line > 0 && 1...offset + 1 ~= column
            && 0...min(offset, Self.maxCheckedBytes) ~= digestBytes && open.dropLast().allSatisfy(\.hasChildren)
            && open.allSatisfy { level in level.count.map { range ~= $0 && level.key == nil } ?? true }
    }
}

extension Bookmark {
    /// - Parameter text: What comes just before the position.
    init(at position: TextPosition, after text: Bytes, inside open: [Level]) {
        let checked = text.slice(max(text.count - Self.maxCheckedBytes, 0)..<text.count)
        self.init(
            offset: position.offset, line: position.line, column: position.column, open: open,
            digestBytes: checked.count, digest: Fingerprint(of: checked))
    }
}

extension Bookmark.Level {
    /// The container in which `step` has been taken.
    init(after step: JSONPath.Component) {
        if case .index(let index) = step { self.count = index + 1 }
        if case .key(let key) = step { self.key = key }
    }
}

/// The hash that a stored ``FilePart`` knows its file by. Stored parts depend on it, so it must never change.
struct Fingerprint: Hashable, Sendable {
    private(set) var value: UInt64 = 0xCBF2_9CE4_8422_2325

    /// Takes the bytes as little-endian words, the last padded with zeros.
    mutating func add(_ bytes: Bytes) {
        for start in stride(from: 0, to: bytes.count, by: 8) {
            let word =
                start + 8 <= bytes.count
                ? bytes.word(at: start) : bytes[start...].reversed().reduce(0) { $0 << 8 | UInt64($1) }
            let product = (value ^ word) &* 0x9E37_79B9_7F4A_7C15
            value = product ^ product >> 32
        }
    }
}

extension Fingerprint {
    init(of bytes: Bytes) {
        add(bytes)
    }
}

/// As text, since many programs cannot hold a number of 64 bits.
extension Fingerprint: Codable {
    init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        guard let value = UInt64(try container.decode(String.self), radix: 16) else {
            throw DecodingError.dataCorruptedError(in: container, debugDescription: "Expected hexadecimal digits.")
        }
        self.value = value
    }

    func encode(to encoder: any Encoder) throws {
        try String(value, radix: 16).encode(to: encoder)
    }
}
