#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A file, pipe or socket. A regular file is written under a temporary name.
final class FileOutput: ByteOutput {
    private let descriptor: Descriptor
    /// Set until the temporary file has taken its final name.
    private var pending: (temporary: String, folder: String, name: String)?

    #if FULL_FOUNDATION
    init(handle: FileHandle) throws {
        self.descriptor = try Descriptor(
            duplicating: handle.fileDescriptor,
            failure: JSONIOError.failure(.unwritable, "Cannot write to the file handle"))
    }
    #endif

    init(url: URL) throws {
        guard url.isFileURL else { throw JSONIOError(.unwritable, "Cannot write \(url): it is not a file URL.") }
        let failure = JSONIOError.failure(.unwritable, "Cannot write \(url.path)")
        switch try WriteTarget(path: url.systemPath, failure: failure) {
        case .descriptor(let number):
            self.descriptor = try Descriptor(duplicating: number, failure: failure)
        case .special:
            self.descriptor = try Descriptor(writing: url.systemPath, failure: failure)
        case .file(let folder, let name):
            let existing = FileStatus(path: folder + name)
            let temporary = "\(folder).\(UUID().uuidString).partial"
            self.descriptor = try Descriptor(
                creating: temporary, permissions: existing == nil ? 0o666 : 0o600, failure: failure)
            self.pending = (temporary, folder, name)
            if let existing { try descriptor.setPermissions(existing.permissions) }
        }
    }

    deinit {
        if let pending { descriptor.discard(at: pending.temporary) }
    }

    func write(_ bytes: Bytes) throws {
        try descriptor.writeAll(bytes)
    }

    func commit() throws {
        guard let pending else { return }
        let path = pending.folder + pending.name
        try descriptor.commit(from: pending.temporary, to: path)
        self.pending = nil
        try Descriptor.sync(folder: pending.folder, failure: JSONIOError.failure(.unwritable, "Cannot write \(path)"))
    }
}
