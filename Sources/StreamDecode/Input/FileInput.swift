#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A file, pipe or socket. Only a regular file can be read again.
final class FileInput: ByteInput, ByteArchive {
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
    var archive: (any ByteArchive)? { version == nil ? nil : self }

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
