#if FULL_FOUNDATION
import Foundation

/// A Foundation stream that is in use. One that was not open yet is opened, and closed again with this object.
final class OpenStream<Base: Stream> {
    private let stream: Base
    private let closesStream: Bool

    init(_ stream: Base) {
        self.stream = stream
        self.closesStream = stream.streamStatus == .notOpen
        if closesStream { stream.open() }
    }

    deinit {
        if closesStream { stream.close() }
    }

    /// On Linux `streamError` traps in any other state.
    var error: (any Error)? { stream.streamStatus == .error ? stream.streamError : nil }
}

extension OpenStream<InputStream> {
    /// It may be true for a read that then blocks.
    var seemsToHaveBytes: Bool { stream.hasBytesAvailable }

    /// The number of bytes, 0 at the end, or nil on failure.
    func read(into buffer: WritableBytes) -> Int? {
        let count = stream.read(buffer.start.assumingMemoryBound(to: UInt8.self), maxLength: buffer.count)
        return count >= 0 ? count : nil
    }
}

extension OpenStream<OutputStream> {
    /// Returns false on failure.
    func writeAll(_ bytes: Bytes) -> Bool {
        withoutWriteSignals {
            var written = 0
            while written < bytes.count {
                let count = stream.write(
                    bytes.start.assumingMemoryBound(to: UInt8.self) + written, maxLength: bytes.count - written)
                guard count > 0 else { return false }
                written += count
            }
            return true
        }
    }
}

extension FileHandle {
    /// It is -1, which every call refuses, if the handle is closed.
    var descriptorIfOpen: Int32 {
        #if canImport(Darwin)
        // There `fileDescriptor` raises an Objective-C exception for a closed handle, where `offset()` throws.
        do { _ = try offset() } catch let error as NSError {
            if ((error.userInfo[NSUnderlyingErrorKey] as? NSError) ?? error).code == Int(EBADF) { return -1 }
        }
        #endif
        return fileDescriptor
    }
}
#endif
