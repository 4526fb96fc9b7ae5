#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A file, pipe or socket. Only a regular file can be read again.
final class FileInput: ByteInput, RereadableBytes {
    private let descriptor: Descriptor
    let name: String
    let isFile: Bool
    /// The file as it was opened, or nil for anything but a regular one.
    private let version: FileStatus?
    private var startOffset: Int
    /// The offset that reading stops at.
    private var endOffset: Int?
    private var remainingBytes: Int = .max
    /// The size of a regular file that is read from its start.
    let wholeSize: Int?
    private var rewriteCheck: RewriteCheck?

    convenience init(url: URL, waitingToOpen: Bool = true) throws {
        guard url.isFileURL else {
            throw JSONIOError(
                .unreadable, "Cannot read \(url): it is not a file URL. Stream a download's bytes instead.")
        }
        let path = url.path
        try self.init(
            Descriptor(
                reading: url.systemPath, waiting: waitingToOpen,
                failure: JSONIOError.failure(.unreadable, "Cannot read \(path)")),
            name: path)
    }

    #if FULL_FOUNDATION
    convenience init(handle: FileHandle) throws {
        let name = "the file handle"
        try self.init(
            Descriptor(
                duplicating: handle.descriptorIfOpen, failure: JSONIOError.failure(.unreadable, "Cannot read \(name)")),
            name: name)
    }
    #endif

    private init(_ descriptor: Descriptor, name: String) throws {
        let status = try descriptor.status()
        guard !status.isFolder else {
            throw JSONIOError(.unreadable, "Cannot read \(name): it is a folder, not a file.")
        }
        guard !descriptor.isWriteOnly else {
            throw JSONIOError(.unreadable, "Cannot read \(name): it is open only for writing.")
        }
        self.descriptor = descriptor
        (self.name, self.isFile) = (name, !status.isSocket)
        // The files of /proc claim to be regular and empty, and differ from one read to the next.
        self.version = status.isRegular && status.size > 0 ? status : nil
        self.startOffset = descriptor.position
        self.wholeSize = status.isRegular && startOffset == 0 ? status.size : nil
        self.rewriteCheck = version.map(RewriteCheck.init)
    }

    var totalBytes: Int? { version.map { max((endOffset ?? $0.size) - startOffset, 0) } }
    var rereadable: (any RereadableBytes)? { version == nil ? nil : self }

    func read(into buffer: WritableBytes, waiting: Bool) throws -> Int? {
        let (buffer, waits) = (buffer.prefix(remainingBytes), waiting || version != nil)
        guard let count = buffer.count == 0 ? 0 : try descriptor.readBytes(into: buffer, waiting: waits) else {
            return nil
        }
        remainingBytes -= count
        if try rewriteCheck?.accepts(buffer.written(count), status: descriptor.status(), of: self) == false {
            throw changedError
        }
        return count
    }

    /// Waits until a read would not have to, where the system can tell. Returns false if `gaveUp` says so first.
    func waitForBytes(unless gaveUp: () -> Bool) throws -> Bool {
        while Descriptor.pollSeesEndOfPipe, try !descriptor.isReadable(withinMilliseconds: 50), !gaveUp() {}
        return !gaveUp()
    }

    /// Confines a regular file that has not been read yet to some of its bytes.
    func narrow(from start: Int, to end: Int?) throws {
        try descriptor.seek(to: start)
        (startOffset, endOffset, remainingBytes) = (start, end, end.map { $0 - start } ?? .max)
    }

    func read(into buffer: WritableBytes, at offset: Int) throws -> Int {
        try descriptor.readBytes(into: buffer, at: startOffset + offset)
    }

    func checkUnchanged() throws {
        if try descriptor.status() != version { throw changedError }
    }

    private var changedError: JSONIOError {
        JSONIOError(.changed, "Cannot read \(name): it changed while it was being decoded.")
    }
}

/// Tells a file that only grew, as a log does, from one that was rewritten while it was read.
///
/// When the file's size or time changes, what has been read so far is read again and compared by its digest. For a log
/// that grows all the time that would be quadratic, so between full comparisons only the last two reads are compared.
struct RewriteCheck {
    private let original: FileStatus
    private var latest: FileStatus
    private var digest: Digest = Digest()
    /// The digest before the last read, and before the one before that.
    private var earlier: (last: Digest, beforeLast: Digest) = (Digest(), Digest())
    private var comparedBytes: Int = 0
    private var owesFullComparison: Bool = false

    init(_ status: FileStatus) {
        self.original = status
        self.latest = status
    }

    /// Whether all that was read, up to and including `bytes`, is one version of the file. No bytes mean its end.
    mutating func accepts(_ bytes: Bytes, status: FileStatus, of file: some RereadableBytes) throws -> Bool {
        if !bytes.isEmpty { earlier = (digest, earlier.last) }
        digest.add(bytes)
        if status.size < latest.size || bytes.isEmpty && status.size == original.size && status != original {
            return false
        }
        guard status != latest || bytes.isEmpty && owesFullComparison else { return true }
        latest = status
        owesFullComparison = !bytes.isEmpty && comparedBytes > digest.byteCount
        if !owesFullComparison { comparedBytes += digest.byteCount }
        return try matches(file, from: owesFullComparison ? earlier.beforeLast : Digest())
    }

    private func matches(_ file: some RereadableBytes, from start: Digest) throws -> Bool {
        var found = start
        try WritableBytes.temporary(count: 64 << 10) { buffer in
            while found.byteCount < digest.byteCount {
                let count = try file.read(into: buffer.prefix(digest.byteCount - found.byteCount), at: found.byteCount)
                guard count > 0 else { return }
                found.add(buffer.written(count))
            }
        }
        return found == digest
    }
}

/// A checksum that does not depend on how its bytes were cut into pieces. It is for accidents, not for attacks.
struct Digest: Equatable {
    private static var blockBytes: Int { 32 }

    /// Four words are mixed at once, each on its own.
    private var lanes: SIMD4<UInt64> = .zero
    /// What is left after the last whole block.
    private var pending: [UInt8] = []
    private(set) var byteCount: Int = 0

    mutating func add(_ bytes: Bytes) {
        byteCount += bytes.count
        var rest = bytes
        if !pending.isEmpty {
            let taken = min(Self.blockBytes - pending.count, rest.count)
            let joined = pending + rest.slice(0..<taken)
            pending = joined.withBytes { Array(mixBlocks(of: $0)) }
            rest = rest.slice(taken..<rest.count)
        }
        pending += mixBlocks(of: rest)
    }

    /// Returns the bytes after the last whole block.
    private mutating func mixBlocks(of bytes: Bytes) -> Bytes {
        func mixed(_ lane: UInt64, wordAt index: Int) -> UInt64 {
            let product = (lane ^ bytes.word(at: index)) &* 0x9E37_79B9_7F4A_7C15
            return (product &<< 29 | product &>> 35) &+ 1
        }
        var (first, second, third, fourth) = (lanes[0], lanes[1], lanes[2], lanes[3])
        var index = 0
        while index + Self.blockBytes <= bytes.count {
            (first, second) = (mixed(first, wordAt: index), mixed(second, wordAt: index &+ 8))
            (third, fourth) = (mixed(third, wordAt: index &+ 16), mixed(fourth, wordAt: index &+ 24))
            index += Self.blockBytes
        }
        lanes = SIMD4(first, second, third, fourth)
        return bytes.slice(index..<bytes.count)
    }
}
