#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

#if canImport(Darwin)
import Darwin
#elseif canImport(Musl)
import Musl
#else
import Glibc
#endif

/// The new contents of a regular file. They are written to a draft, which takes the file's place when it is whole.
///
/// Where the system refuses that, as for a bind mount or in a folder that may not be changed, the draft is copied into the
/// file instead.
final class FileReplacement {
    let draft: Descriptor
    private let draftPath: String
    /// One that was made for the draft alone.
    private let draftFolder: String?
    private let folder: String
    private let path: String
    private let failure: Descriptor.Failure

    /// - Parameter folder: It ends with a slash.
    init(folder: String, name: String, failure: @escaping Descriptor.Failure) throws {
        let path = folder + name
        let existing = FileStatus(path: path)
        if let existing {
            // Renaming asks only for the right to change the folder, and root may write any file.
            guard existing.permissions & 0o222 != 0 else { throw failure(EACCES) }
            guard faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) == 0 else { throw failure(errno) }
        }
        let mayChangeFolder = faccessat(AT_FDCWD, folder, W_OK, AT_EACCESS) == 0
        self.draftFolder = mayChangeFolder ? nil : Self.makeFolder(toReplace: path, exists: existing != nil)
        self.draftPath = "\(draftFolder.map { $0 + "/" } ?? folder).\(UUID().uuidString).partial"
        (self.folder, self.path, self.failure) = (folder, path, failure)
        self.draft = try Descriptor(creating: draftPath, permissions: existing == nil ? 0o666 : 0o600, failure: failure)
    }

    deinit {
        unlink(draftPath)
        if let draftFolder { rmdir(draftFolder) }
    }

    func commit() throws {
        let existing = FileStatus(path: path)
        if let existing { draft.takeAttributes(of: existing, at: path) }
        try draft.sync()
        guard rename(draftPath, path) != 0 else { return try Descriptor.sync(folder: folder, failure: failure) }
        let code = errno
        guard let existing, existing.isRegular, [EBUSY, EXDEV, EACCES, EPERM, EROFS].contains(code) else {
            throw failure(code)
        }
        try copyInPlace(over: existing.size)
    }

    /// What lies past the old end goes first, so that a full disk leaves the old contents whole.
    private func copyInPlace(over oldSize: Int) throws {
        let (target, size) = (try Descriptor(overwriting: path, failure: failure), try draft.status().size)
        do { try copy(oldSize..<max(size, oldSize), to: target) } catch {
            try? target.truncate(to: oldSize)
            throw error
        }
        try copy(0..<min(size, oldSize), to: target)
        try target.truncate(to: size)
        try target.sync()
    }

    private func copy(_ range: Range<Int>, to target: Descriptor) throws {
        try target.seek(to: range.lowerBound)
        try WritableBytes.temporary(count: 256 << 10) { buffer in
            var offset = range.lowerBound
            while offset < range.upperBound {
                let count = try draft.readBytes(into: buffer.prefix(range.upperBound - offset), at: offset)
                guard count > 0 else { throw failure(EIO) }
                try target.writeAll(buffer.written(count))
                offset += count
            }
        }
    }

    /// A folder for the draft of a file whose own folder may not be changed. Nil if that cannot help.
    private static func makeFolder(toReplace path: String, exists: Bool) -> String? {
        #if canImport(Darwin)
        // A sandboxed app may write the file that its user has chosen, and move a file from this folder over it.
        return try? FileManager.default.url(
            for: .itemReplacementDirectory, in: .userDomainMask, appropriateFor: URL(fileURLWithPath: path),
            create: true
        ).path
        #else
        let folder = FileManager.default.temporaryDirectory.path + "/" + UUID().uuidString
        return exists && mkdir(folder, 0o700) == 0 ? folder : nil
        #endif
    }
}
