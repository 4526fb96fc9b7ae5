import Foundation

/// An open file descriptor that closes with its owner. Calls throw `JSONIOError`s that begin with `failure`.
final class Descriptor {
    let number: Int32
    private let errorKind: JSONIOError.Kind
    private let failure: String

    /// Takes the descriptor that `open` returns.
    init(errorKind: JSONIOError.Kind, failure: String, open: () -> Int32) throws {
        self.errorKind = errorKind
        self.failure = failure
        self.number = try Self.retrying(open, errorKind, failure)
    }

    /// Duplicates a handle's descriptor, so that the owner of the handle may close it at any time.
    convenience init(duplicating handle: FileHandle, errorKind: JSONIOError.Kind, failure: String) throws {
        try self.init(errorKind: errorKind, failure: failure) { fcntl(handle.fileDescriptor, F_DUPFD_CLOEXEC, 0) }
    }

    deinit {
        close(number)
    }

    func status() throws -> stat {
        var status = stat()
        try call { fstat(number, &status) }
        return status
    }

    /// Waits for data or the end. The wait also makes a non-blocking descriptor usable.
    func isReadable(waiting: Bool) throws -> Bool {
        try isReady(for: POLLIN, waiting: waiting)
    }

    /// Reads at `offset`, or from the current position.
    func readBytes(into buffer: UnsafeMutableRawBufferPointer, at offset: Int? = nil) throws -> Int {
        guard let start = buffer.baseAddress else { return 0 }
        return try call {
            offset.map { pread(number, start, buffer.count, off_t($0)) } ?? read(number, start, buffer.count)
        }
    }

    func writeAll(_ bytes: UnsafeRawBufferPointer) throws {
        var written = 0
        while written < bytes.count, let start = bytes.baseAddress {
            written += try call {
                let count = write(number, start + written, bytes.count - written)
                guard count < 0, errno == EAGAIN else { return count }
                return (try? isReady(for: POLLOUT, waiting: true)) == nil ? -1 : 0
            }
        }
    }

    /// Makes a system call that returns -1 on failure.
    @discardableResult
    func call<Result: SignedInteger>(_ body: () -> Result) throws -> Result {
        try Self.retrying(body, errorKind, failure)
    }

    private func isReady(for event: Int32, waiting: Bool) throws -> Bool {
        var request = pollfd(fd: number, events: Int16(event), revents: 0)
        return try call { poll(&request, 1, waiting ? -1 : 0) } > 0
    }

    private static func retrying<Result: SignedInteger>(
        _ body: () -> Result, _ kind: JSONIOError.Kind, _ failure: String
    ) throws -> Result {
        while true {
            let result = body()
            if result >= 0 { return result }
            let code = errno
            if code != EINTR { throw JSONIOError(kind, failure, code: code) }
        }
    }
}
