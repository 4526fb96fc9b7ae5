#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A file's bytes for the async calls: `decoder.lines(Event.self, from: FileChunks(url))`.
///
/// It reads on a thread of its own, so that a slow disk or a named pipe blocks no task, and a task that is cancelled
/// stops waiting at once. Each iterator opens the file anew.
public struct FileChunks: AsyncSequence, Sendable {
    /// The iterator of ``FileChunks``.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate let reader: ChunkReader

        /// The next chunk, or nil at the end of the file.
        public mutating func next() async throws -> Data? {
            try await reader.next()
        }
    }

    private let url: URL

    /// Creates the sequence. A file that cannot be read is an error at the first chunk.
    public init(_ url: URL) {
        self.url = url
    }

    /// An iterator from the start of the file.
    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(reader: ChunkReader(url))
    }
}

/// At most one thread reads at a time, and only that touches `file`. `lock` guards the properties after it.
///
/// A pool would not do: idle pipes could hold all its threads.
private final class ChunkReader: @unchecked Sendable {
    private static var chunkBytes: Int { 256 << 10 }

    private let url: URL
    private var file: FileInput?
    private let lock: RecursiveLock = RecursiveLock()
    private var waiting: [CheckedContinuation<Data?, any Error>] = []
    private var isReading: Bool = false
    /// It stays set, since the chunk that was being read is lost.
    private var isCancelled: Bool = false

    init(_ url: URL) {
        self.url = url
    }

    func next() async throws -> Data? {
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                let (isWaiting, needsThread) = lock.withLock {
                    guard !isCancelled else { return (false, false) }
                    waiting.append(continuation)
                    defer { isReading = true }
                    return (true, !isReading)
                }
                guard isWaiting else { return continuation.resume(throwing: CancellationError()) }
                if needsThread { startReading() }
            }
        } onCancel: {
            // Resuming a task with the lock held could deadlock against its cancellation.
            let abandoned = lock.withLock {
                isCancelled = true
                defer { waiting = [] }
                return waiting
            }
            for continuation in abandoned { continuation.resume(throwing: CancellationError()) }
        }
    }

    private func startReading() {
        if let thread = JoinableThread({ while self.deliver(Result(catching: self.read)) {} }) {
            return thread.detach()
        }
        let refusal = JSONIOError(.unreadable, "Cannot read \(url.path): the system refuses another thread.")
        while deliver(.failure(refusal)) {}
    }

    /// Returns whether another call is waiting.
    private func deliver(_ result: Result<Data?, any Error>) -> Bool {
        let (first, hasMore) = lock.withLock {
            let first = waiting.isEmpty ? nil : waiting.removeFirst()
            isReading = !waiting.isEmpty
            return (first, isReading)
        }
        first?.resume(with: result)
        return hasMore
    }

    private func read() throws -> Data? {
        let file = try self.file ?? FileInput(url: url, waitingToOpen: !Descriptor.pollSeesEndOfPipe)
        self.file = file
        guard try file.waitForBytes(unless: { lock.withLock { isCancelled } }) else { throw CancellationError() }
        return try WritableBytes.temporary(count: Self.chunkBytes) { buffer in
            let count = try file.read(into: buffer, waiting: true) ?? 0
            return count == 0 ? nil : Data(buffer.written(count))
        }
    }
}
