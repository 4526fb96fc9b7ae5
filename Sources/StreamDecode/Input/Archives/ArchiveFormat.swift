/// A format that input may be packed in, as its first bytes show it.
enum ArchiveFormat: String {
    case gzip, zstd, zip, bzip2, xz, tar

    /// How many bytes show every format.
    static var signatureBytes: Int { 262 }

    init?(_ start: Bytes) {
        guard start.count >= 2 else { return nil }
        switch (start[0], start[1]) {
        case _ where start.count >= Self.signatureBytes && Self.mayBeTar(start): self = .tar
        case (0x1F, 0x8B): self = .gzip
        case (0x50, 0x4B): self = .zip
        case (0x42, 0x5A): self = .bzip2
        case (0xFD, 0x37): self = .xz
        case (0x28, 0xB5): self = .zstd
        case _ where start.count >= 4 && Self.mayBeSkippableFrame(start): self = .zstd
        default: return nil
        }
    }

    init?(fileExtension: String) {
        let name = fileExtension.lowercased()
        self.init(rawValue: ["gz": "gzip", "zst": "zstd", "bz2": "bzip2", "tgz": "tar"][name] ?? name)
    }

    /// Whether two or more bytes are the start of the frame that zstd has for metadata, which pzstd writes first.
    static func mayBeSkippableFrame(_ start: Bytes) -> Bool {
        start[0] & 0xF0 == 0x50 && start[1] == 0x2A && Swift.zip(start.dropFirst(2), [0x4D, 0x18]).allSatisfy(==)
    }

    /// Whether the bytes so far are a name that zeros pad to 100 bytes, with tar's mark further on.
    ///
    /// Until the mark is there it is false for text that could hold a whole record.
    static func mayBeTar(_ start: Bytes) -> Bool {
        guard start.count < signatureBytes else {
            return start.slice(257..<signatureBytes).elementsEqual("ustar".utf8) && start.slice(100..<257).contains(0)
        }
        let field = start.prefix(100)
        let name = field.prefix { $0 > 0x20 && !#"[{""#.utf8.contains($0) }
        return !name.isEmpty && field.dropFirst(name.count).allSatisfy { $0 == 0 }
    }

    /// Nil if this build cannot read the format.
    func makeDecompressor(limits: DecodingLimits) throws -> (any Decompressor)? {
        #if LINKS_ZLIB
        if self == .gzip { return try GzipMembers() }
        #endif
        #if LINKS_ZSTD
        if self == .zstd { return try ZstdFrames(maxWindowBytes: limits.maxZstdWindowBytes) }
        #endif
        return nil
    }

    /// For input of this format that has not been unpacked.
    var fault: Fault {
        var advice = "Unpack it with '\(command) FILE', first or in a pipe."
        #if !LINKS_ZLIB
        if self == .gzip { advice += " Or build StreamDecode with its trait Gzip." }
        #endif
        #if !LINKS_ZSTD
        if self == .zstd { advice += " Or build StreamDecode with its trait Zstd." }
        #endif
        return Fault(.compressed, "this is \(rawValue) data, not JSON. \(advice)")
    }

    private var command: String {
        switch self {
        case .gzip: "gzip -dc"
        case .zstd: "zstd -dc"
        case .zip: "unzip -p"
        case .bzip2: "bzcat"
        case .xz: "xzcat"
        case .tar: "tar -xOf"
        }
    }
}
