internal import CStreamDecode

#if canImport(Darwin)
import Darwin
#elseif canImport(Musl)
import Musl
#else
import Glibc
#endif

/// An open file descriptor that closes with its owner.
final class Descriptor {
    /// Makes the error for a call that failed, from its `errno`.
    typealias Failure = (Int32) -> any Error

    /// On Darwin `poll` does not return when the last writer closes a named pipe.
    static var pollSeesEndOfPipe: Bool {
        #if canImport(Darwin)
        false
        #else
        true
        #endif
    }

    /// Darwin refuses more than fits 31 bits.
    private static var maxTransfer: Int { 1 << 30 }

    private let number: Int32
    private let failure: Failure

    private init(failure: @escaping Failure, open: () -> Int32) throws {
        self.failure = failure
        self.number = try Self.retrying(open, failure)
    }

    /// - Parameter waiting: Whether to wait until a named pipe has a writer.
    convenience init(reading path: String, waiting: Bool = true, failure: @escaping Failure) throws {
        try self.init(failure: failure) { open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC | (waiting ? 0 : O_NONBLOCK)) }
    }

    /// Opens something that exists already, to add to it.
    convenience init(writing path: String, failure: @escaping Failure) throws {
        try self.init(failure: failure) { open(path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC) }
    }

    convenience init(overwriting path: String, failure: @escaping Failure) throws {
        try self.init(failure: failure) { open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC) }
    }

    /// Opens a file to read it and add to it. It does not wait for the other end of a named pipe.
    convenience init(appending path: String, creating: Bool, failure: @escaping Failure) throws {
        try self.init(failure: failure) {
            open(path, O_RDWR | O_APPEND | O_NONBLOCK | O_NOCTTY | O_CLOEXEC | (creating ? O_CREAT : 0), 0o666)
        }
    }

    convenience init(creating path: String, permissions: mode_t, failure: @escaping Failure) throws {
        try self.init(failure: failure) { open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, permissions) }
    }

    /// Makes a file that loses its name before anything is written to it, so it is gone however the process ends.
    convenience init(namelessIn folder: String, failure: @escaping Failure) throws {
        var name: [CChar] = []
        try self.init(failure: failure) {
            // A call that is interrupted has spoilt the template.
            name = Array("\(folder)/streamdecode-XXXXXX".utf8CString)
            return mkstemp(&name)
        }
        try call { unlink(name) }
        try call { fcntl(number, F_SETFD, FD_CLOEXEC) }
    }

    /// Duplicates a descriptor, so that its owner may close it at any time.
    convenience init(duplicating original: Int32, failure: @escaping Failure) throws {
        try self.init(failure: failure) { fcntl(original, F_DUPFD_CLOEXEC, 0) }
    }

    deinit {
        close(number)
    }

    var isWriteOnly: Bool { fcntl(number, F_GETFL) & (O_WRONLY | O_RDWR) == O_WRONLY }

    /// Where the next read starts, or 0 for a pipe.
    var position: Int { max(Int(clamping: lseek(number, 0, SEEK_CUR)), 0) }

    func status() throws -> FileStatus {
        var status = stat()
        try call { fstat(number, &status) }
        return FileStatus(status)
    }

    /// Reads from the current position. Returns nil if nothing has arrived and the caller is not `waiting`.
    func readBytes(into buffer: WritableBytes, waiting: Bool) throws -> Int? {
        guard try waiting || isReadable(withinMilliseconds: 0) else { return nil }
        return try transfer(whenReadyFor: POLLIN) { read(number, buffer.start, min(buffer.count, Self.maxTransfer)) }
    }

    func isReadable(withinMilliseconds limit: Int32) throws -> Bool {
        try isReady(for: POLLIN, withinMilliseconds: limit)
    }

    func readBytes(into buffer: WritableBytes, at offset: Int) throws -> Int {
        try call { pread(number, buffer.start, min(buffer.count, Self.maxTransfer), off_t(offset)) }
    }

    func writeAll(_ bytes: Bytes) throws {
        try withoutWriteSignals {
            var written = 0
            while written < bytes.count {
                let count = try transfer(whenReadyFor: POLLOUT) {
                    write(number, bytes.start + written, min(bytes.count - written, Self.maxTransfer))
                }
                guard count > 0 else { throw failure(ENOSPC) }
                written += count
            }
        }
    }

    /// Takes another file's owner, group, extended attributes and permissions, as far as the system allows.
    func takeAttributes(of other: FileStatus, at path: String) {
        let hasGroup = fchown(number, other.owner, other.group) == 0 || fchown(number, uid_t.max, other.group) == 0
        csd_copy_attributes(path, number)
        // Another group must get no more rights than everybody has.
        fchmod(number, other.permissions & (hasGroup ? 0o777 : 0o707 | (other.permissions & 0o7) << 3))
    }

    func seek(to offset: Int) throws {
        try call { lseek(number, off_t(offset), SEEK_SET) }
    }

    func truncate(to length: Int) throws {
        try call { ftruncate(number, off_t(length)) }
    }

    /// Makes what was written durable.
    func sync() throws {
        #if canImport(Darwin)
        // There `fsync` leaves the data in the drive's cache.
        if fcntl(number, F_FULLFSYNC) == 0 { return }
        #endif
        try call {
            // Some file systems have no way to do it.
            fsync(number) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : -1
        }
    }

    /// Makes the names in a folder durable, unless the folder may be written and not read.
    static func sync(folder: String, failure: @escaping Failure) throws {
        guard access(folder, R_OK) == 0 else { return }
        try Descriptor(reading: folder, failure: failure).sync()
    }

    /// A blocking descriptor is left to wait by itself, so that its time-out holds. Only any other is polled.
    private func transfer(whenReadyFor event: Int32, _ body: () -> Int) throws -> Int {
        while true {
            let count = body()
            if count >= 0 { return count }
            let code = errno
            if code == EAGAIN {
                guard fcntl(number, F_GETFL) & O_NONBLOCK != 0 else { throw failure(ETIMEDOUT) }
                _ = try isReady(for: event, withinMilliseconds: Self.pollSeesEndOfPipe ? -1 : 50)
            } else if code != EINTR {
                throw failure(code)
            }
        }
    }

    /// Makes a system call that returns -1 on failure.
    @discardableResult
    private func call<Result: SignedInteger>(_ body: () -> Result) throws -> Result {
        try Self.retrying(body, failure)
    }

    private func isReady(for event: Int32, withinMilliseconds limit: Int32) throws -> Bool {
        var request = pollfd(fd: number, events: Int16(event), revents: 0)
        return try call { poll(&request, 1, limit) } > 0
    }

    private static func retrying<Result: SignedInteger>(_ body: () -> Result, _ failure: Failure) throws -> Result {
        while true {
            let result = body()
            if result >= 0 { return result }
            let code = errno
            if code != EINTR { throw failure(code) }
        }
    }
}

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
