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

/// What a path leads to once its last links are followed, as `open` would follow them.
enum WriteTarget: Equatable {
    /// One of this process's descriptors, as `/dev/stdout` is.
    case descriptor(Int32)
    /// A device, a pipe or the like, which renaming a file over it would destroy.
    case special
    /// A regular file, or a name that is still free. The folder ends with a slash.
    case file(folder: String, name: String)

    private static var maxLinks: Int { 40 }

    /// `path` is absolute. Its folders are left to the system, which knows what `link/..` means.
    init(path: String, failure: Descriptor.Failure) throws {
        var path = path
        for _ in 0...Self.maxLinks {
            let nameStart = path.utf8.lastIndex(of: UInt8(ascii: "/")).map(path.utf8.index(after:)) ?? path.startIndex
            let folder = String(decoding: path.utf8[..<nameStart], as: UTF8.self)
            let name = String(decoding: path.utf8[nameStart...], as: UTF8.self)
            let realFolder = Self.realPath(folder)
            if let realFolder, let number = Int32(name), realFolder == Self.realPath("/dev/fd") {
                self = .descriptor(number)
                return
            }
            // The links of /proc name open files, not paths.
            let isInProc = realFolder?.hasPrefix("/proc/") == true
            guard !isInProc, let link = try Self.link(at: path, failure: failure) else {
                self =
                    isInProc || FileStatus(path: path)?.isRegular == false
                    ? .special : .file(folder: folder, name: name)
                return
            }
            path = link.utf8.first == UInt8(ascii: "/") ? link : folder + link
        }
        throw failure(ELOOP)
    }

    private static func realPath(_ path: String) -> String? {
        guard let resolved = realpath(path, nil) else { return nil }
        defer { free(resolved) }
        return String(cString: resolved)
    }

    private static func link(at path: String, failure: Descriptor.Failure) throws -> String? {
        var buffer = [CChar](repeating: 0, count: Int(PATH_MAX) + 1)
        guard readlink(path, &buffer, buffer.count - 1) > 0 else { return nil }
        guard let link = buffer.withUnsafeBufferPointer({ $0.baseAddress.flatMap(String.init(validatingCString:)) })
        else { throw failure(EILSEQ) }
        return link
    }
}

extension URL {
    /// The path for the system. `path` would resolve the `..` of a relative URL as text, whatever links it passes.
    var systemPath: String {
        guard let baseURL, baseURL.hasDirectoryPath, relativePath.utf8.first != UInt8(ascii: "/") else { return path }
        return baseURL.path + "/" + relativePath
    }
}
