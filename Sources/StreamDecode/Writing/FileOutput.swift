import Foundation

final class FileOutput: ByteOutput {
    private let descriptor: Descriptor
    /// Set until the temporary file has taken its final name.
    private var pending: (temporary: String, final: String)?

    init(handle: FileHandle) throws {
        self.descriptor = try Descriptor(
            duplicating: handle, errorKind: .unwritable, failure: "Cannot write to the file handle")
    }

    init(url: URL) throws {
        guard url.isFileURL else { throw JSONIOError(.unwritable, "Cannot write \(url): it is not a file URL.") }
        let target = url.resolvingSymlinksInPath()
        var existing = stat()
        let exists = stat(url.path, &existing) == 0
        // Renaming over a device or a named pipe would replace it, so those are written in place.
        let isReplaced = !exists || existing.st_mode & S_IFMT == S_IFREG
        let temporary = target.deletingLastPathComponent().appendingPathComponent(".\(UUID().uuidString).partial").path
        self.descriptor = try Descriptor(errorKind: .unwritable, failure: "Cannot write \(url.path)") {
            isReplaced
                ? Foundation.open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0o600 : 0o666)
                : Foundation.open(url.path, O_WRONLY | O_CLOEXEC)
        }
        guard isReplaced else { return }
        self.pending = (temporary, target.path)
        if exists { try descriptor.call { fchmod(descriptor.number, existing.st_mode & 0o777) } }
    }

    deinit {
        if let pending { unlink(pending.temporary) }
    }

    func write(_ bytes: UnsafeRawBufferPointer) throws {
        try descriptor.writeAll(bytes)
    }

    func commit() throws {
        guard let pending else { return }
        try descriptor.call { fsync(descriptor.number) }
        try descriptor.call { rename(pending.temporary, pending.final) }
        self.pending = nil
    }
}
