#if canImport(Darwin)
import Darwin
#elseif canImport(Musl)
import Musl
#else
import Glibc
#endif

/// What the system knows about a file.
struct FileStatus: Equatable {
    let size: Int
    let owner: uid_t
    let group: gid_t
    private let modified: timespec
    private let mode: mode_t

    init(_ status: stat) {
        #if canImport(Darwin)
        self.modified = status.st_mtimespec
        #else
        self.modified = status.st_mtim
        #endif
        self.size = Int(clamping: status.st_size)
        (self.mode, self.owner, self.group) = (status.st_mode, status.st_uid, status.st_gid)
    }

    /// Follows links. Returns nil if there is no such file.
    init?(path: String) {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        self.init(status)
    }

    var isRegular: Bool { mode & S_IFMT == S_IFREG }
    var isFolder: Bool { mode & S_IFMT == S_IFDIR }
    var isSocket: Bool { mode & S_IFMT == S_IFSOCK }
    var permissions: mode_t { mode & 0o777 }

    /// Whether the two could be of the same contents.
    static func == (left: FileStatus, right: FileStatus) -> Bool {
        left.size == right.size && left.modified.tv_sec == right.modified.tv_sec
            && left.modified.tv_nsec == right.modified.tv_nsec
    }
}
