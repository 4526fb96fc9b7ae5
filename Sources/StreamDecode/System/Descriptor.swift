import Foundation

/// An open file descriptor that closes with its owner.
final class Descriptor {
    /// Makes the error for a call that failed, from its `errno`.
    typealias Failure = (Int32) -> any Error

    private let number: Int32
    private let failure: Failure

    private init(failure: @escaping Failure, open: () -> Int32) throws {
        self.failure = failure
        self.number = try Self.retrying(open, failure)
    }

    convenience init(reading path: String, failure: @escaping Failure) throws {
        try self.init(failure: failure) { open(path, O_RDONLY | O_CLOEXEC) }
    }

    /// Opens something that exists already.
    convenience init(writing path: String, failure: @escaping Failure) throws {
        try self.init(failure: failure) { open(path, O_WRONLY | O_CLOEXEC) }
    }

    convenience init(creating path: String, permissions: mode_t, failure: @escaping Failure) throws {
        try self.init(failure: failure) { open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions) }
    }

    /// Makes a file that loses its name before anything is written to it, so it is gone however the process ends.
    convenience init(namelessIn folder: String, failure: @escaping Failure) throws {
        var name = Array("\(folder)/streamdecode-XXXXXX".utf8CString)
        try self.init(failure: failure) { mkstemp(&name) }
        try call { unlink(name) }
        try call { fcntl(number, F_SETFD, FD_CLOEXEC) }
    }

    /// Duplicates a handle's descriptor, so that the owner of the handle may close it at any time.
    convenience init(duplicating handle: FileHandle, failure: @escaping Failure) throws {
        try self.init(failure: failure) { fcntl(handle.fileDescriptor, F_DUPFD_CLOEXEC, 0) }
    }

    deinit {
        close(number)
    }

    var isWriteOnly: Bool { fcntl(number, F_GETFL) & O_ACCMODE == O_WRONLY }

    /// Where the next read starts, or 0 for a pipe.
    var position: Int { max(Int(lseek(number, 0, SEEK_CUR)), 0) }

    func status() throws -> FileStatus {
        var status = stat()
        try call { fstat(number, &status) }
        return FileStatus(status)
    }

    /// Waits for data or the end. The wait also makes a non-blocking descriptor usable.
    func isReadable(waiting: Bool) throws -> Bool {
        try isReady(for: POLLIN, waiting: waiting)
    }

    /// Reads at `offset`, or from the current position.
    func readBytes(into buffer: WritableBytes, at offset: Int? = nil) throws -> Int {
        try call {
            offset.map { pread(number, buffer.start, buffer.count, off_t($0)) }
                ?? read(number, buffer.start, buffer.count)
        }
    }

    func writeAll(_ bytes: Bytes) throws {
        var written = 0
        while written < bytes.count {
            written += try call {
                let count = write(number, bytes.start + written, bytes.count - written)
                guard count < 0, errno == EAGAIN else { return count }
                return (try? isReady(for: POLLOUT, waiting: true)) == nil ? -1 : 0
            }
        }
    }

    func setPermissions(_ permissions: mode_t) throws {
        try call { fchmod(number, permissions) }
    }

    /// Makes what was written durable, and then gives the file at `path`, which must be this one, another name.
    func commit(from path: String, to finalPath: String) throws {
        try call { fsync(number) }
        try call { rename(path, finalPath) }
    }

    /// Removes the file at `path`, which must be this one.
    func discard(at path: String) {
        unlink(path)
    }

    /// Makes a system call that returns -1 on failure.
    @discardableResult
    private func call<Result: SignedInteger>(_ body: () -> Result) throws -> Result {
        try Self.retrying(body, failure)
    }

    private func isReady(for event: Int32, waiting: Bool) throws -> Bool {
        var request = pollfd(fd: number, events: Int16(event), revents: 0)
        return try call { poll(&request, 1, waiting ? -1 : 0) } > 0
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
