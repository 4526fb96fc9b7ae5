import Foundation

/// A file, pipe or socket. Only a regular file can be read again.
final class FileInput: ByteInput, ByteArchive {
    /// What tells a changed file from the one that was opened.
    private struct Version: Equatable {
        let size: Int
        let modified: Duration

        init(_ status: stat) {
            #if canImport(Darwin)
                self.modified = Duration(status.st_mtimespec)
            #else
                self.modified = Duration(status.st_mtim)
            #endif
            self.size = Int(status.st_size)
        }
    }

    private let descriptor: Descriptor
    private let name: String
    /// Nil for anything but a regular file.
    private let version: Version?
    private let startOffset: Int

    convenience init(url: URL) throws {
        guard url.isFileURL else {
            throw JSONIOError(
                .unreadable, "Cannot read \(url): it is not a file URL. Stream a download's bytes instead.")
        }
        let path = url.path
        let descriptor = try Descriptor(errorKind: .unreadable, failure: "Cannot read \(path)") {
            open(path, O_RDONLY | O_CLOEXEC)
        }
        try self.init(descriptor, name: path)
    }

    convenience init(handle: FileHandle) throws {
        let name = "the file handle"
        try self.init(
            Descriptor(duplicating: handle, errorKind: .unreadable, failure: "Cannot read \(name)"), name: name)
    }

    private init(_ descriptor: Descriptor, name: String) throws {
        let status = try descriptor.status()
        let type = status.st_mode & S_IFMT
        guard type != S_IFDIR else {
            throw JSONIOError(.unreadable, "Cannot read \(name): it is a folder, not a file.")
        }
        guard fcntl(descriptor.number, F_GETFL) & O_ACCMODE != O_WRONLY else {
            throw JSONIOError(.unreadable, "Cannot read \(name): it is open only for writing.")
        }
        self.descriptor = descriptor
        self.name = name
        // The files of /proc claim to be regular and empty, and differ from one read to the next.
        self.version = type == S_IFREG && status.st_size > 0 ? Version(status) : nil
        self.startOffset = max(Int(lseek(descriptor.number, 0, SEEK_CUR)), 0)
    }

    var totalBytes: Int? { version.map { max($0.size - startOffset, 0) } }
    var archive: (any ByteArchive)? { version == nil ? nil : self }

    func read(into buffer: UnsafeMutableRawBufferPointer, waiting: Bool) throws -> Int? {
        if version == nil, try !descriptor.isReadable(waiting: waiting) { return nil }
        let count = try descriptor.readBytes(into: buffer)
        // A file that grew may be a log that is still being written, which a single pass reads correctly.
        if count == 0, let version, try descriptor.status().st_size <= version.size { try checkUnchanged() }
        return count
    }

    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
        try descriptor.readBytes(into: buffer, at: startOffset + offset)
    }

    func checkUnchanged() throws {
        guard try Version(descriptor.status()) != version else { return }
        throw JSONIOError(.changed, "Cannot read \(name): it changed while it was being decoded.")
    }
}
