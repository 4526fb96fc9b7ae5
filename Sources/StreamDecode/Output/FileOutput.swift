#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A file, pipe or socket. A regular file is replaced only once all has been written.
final class FileOutput: ByteOutput {
    private let descriptor: Descriptor
    private var replacement: FileReplacement?

    #if FULL_FOUNDATION
    init(handle: FileHandle) throws {
        self.descriptor = try Descriptor(
            duplicating: handle.descriptorIfOpen,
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
            let replacement = try FileReplacement(folder: folder, name: name, failure: failure)
            (self.descriptor, self.replacement) = (replacement.draft, replacement)
        }
    }

    func write(_ bytes: Bytes) throws {
        try descriptor.writeAll(bytes)
    }

    func commit() throws {
        try replacement.take()?.commit()
    }
}
