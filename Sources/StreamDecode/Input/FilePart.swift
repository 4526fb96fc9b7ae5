/// A run of whole records in a file, for resuming a job or sharing it out. Read it with ``JSONSource/part(_:of:)``.
///
/// It comes from ``DecodedStream/remainder``, ``StreamDecoder/parts(of:count:at:)`` or
/// ``StreamDecoder/lineParts(of:count:)``. It does not hold the file's name, so it fits a copy on another machine. What
/// one release has encoded, every later one decodes.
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
