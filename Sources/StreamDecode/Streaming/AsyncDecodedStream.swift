#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Records that are decoded from an async sequence of bytes. It can be read once, by one task at a time.
///
/// The source is asked for a chunk only when the records of the one before have been taken. Cancelling the task
/// throws `CancellationError`. After an error every call throws it again.
public struct AsyncDecodedStream<Element>: AsyncSequence {
    /// The iterator of an ``AsyncDecodedStream``.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate let state: State

        /// The next record, or nil once the rest of the input has been checked.
        public mutating func next(isolation actor: isolated (any Actor)?) async throws -> Element? {
            let (pump, input) = (state.pump, state.input)
            try input.lock.withLock { try input.calls.enter() }
            defer { input.lock.withLock { input.calls.leave() } }
            do {
                if let failure = input.failure { throw failure }
                return try await input.feed?.run(isolation: actor, pump.next)
            } catch {
                (input.failure, input.feed) = (error, nil)
                guard let last = pump.lock.withLock(pump.takeUnfinished) else { throw error }
                return last
            }
        }

        /// The next record, or nil once the rest of the input has been checked.
        nonisolated(nonsending) public mutating func next() async throws -> Element? {
            try await next(isolation: #isolation)
        }
    }

    fileprivate typealias State = (pump: Pump<Element>, input: AsyncInput)

    private let state: State

    init(_ decoder: StreamDecoder, _ records: Records<Element>, feed: AsyncFeed) throws {
        self.init(pump: try RecordPump(decoder.withoutThreads, records, source: JSONSource { feed.input }), feed: feed)
    }

    init(pump: Pump<Element>, feed: AsyncFeed) {
        self.state = (pump, AsyncInput(feed))
    }

    private init(state: State) {
        self.state = state
    }

    /// An iterator that goes on from where the stream is.
    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(state: state)
    }

    /// All the remaining records.
    public func collect(isolation: isolated (any Actor)? = #isolation) async throws -> [Element] {
        var iterator = makeAsyncIterator()
        var elements: [Element] = []
        while let element = try await iterator.next(isolation: isolation) { elements.append(element) }
        return elements
    }

    /// The value at one of the paths that were passed as `keeping:`; see ``DecodedStream/kept(_:at:)``.
    public func kept<Value: Decodable>(_ type: Value.Type, at path: JSONPath) throws -> Value? {
        try state.pump.lock.withLock { try state.pump.kept(type, at: path) }
    }

    /// The remaining records in arrays of `size`; see ``DecodedStream/batches(of:)``.
    public func batches(of size: Int) -> AsyncDecodedStream<[Element]> {
        AsyncDecodedStream<[Element]>(state: (BatchPump(state.pump, size: size), state.input))
    }
}

/// A call that begins while another is waiting throws. The stream's source belongs to it, and is asked for chunks from
/// whichever task reads, so it must not rely on an actor.
extension AsyncDecodedStream: @unchecked Sendable where Element: Sendable {}

/// The source of a stream and of its batches. Only the call that has entered `calls` touches the rest.
private final class AsyncInput {
    let lock: RecursiveLock = RecursiveLock()
    /// An actor may start a second call while the first awaits a chunk.
    var calls: CallGuard = CallGuard()
    var feed: AsyncFeed?
    var failure: (any Error)?

    init(_ feed: AsyncFeed) {
        self.feed = feed
    }
}

/// Moves an async sequence into a `PushedInput`, a chunk for each call, on the caller's own executor.
class AsyncFeed {
    let input: PushedInput = PushedInput()

    /// Awaits the next chunk, or the end.
    func advance(isolation: isolated (any Actor)?) async throws {
        input.finish()
    }

    /// Runs `step`, feeding the input whenever it needs more.
    final func run<Value>(isolation: isolated (any Actor)?, _ step: () throws -> Value) async throws -> Value {
        while true {
            try Task.checkCancellation()
            do {
                return try step()
            } catch is NeedsInput {
                try await advance(isolation: isolation)
            }
        }
    }
}

/// Gathers single bytes up to one that may complete a record, so that no record waits for a buffer to fill.
final class ByteFeed<Source: AsyncSequence>: AsyncFeed where Source.Element == UInt8 {
    private var iterator: Source.AsyncIterator
    private var bytes: [UInt8] = []
    /// How the source ended, to be passed on after the bytes before it.
    private var end: Result<Void, any Error>?

    init(_ source: Source) {
        self.iterator = source.makeAsyncIterator()
    }

    override func advance(isolation: isolated (any Actor)?) async throws {
        if try end?.get() != nil { return input.finish() }
        bytes.removeAll(keepingCapacity: true)
        do {
            repeat {
                guard let byte = try await iterator.next(on: isolation) else {
                    end = .success(())
                    break
                }
                bytes.append(byte)
            } while bytes.count < 4096 && !mayEndRecord
        } catch {
            end = .failure(error)
        }
        input.push(bytes)
    }

    private var mayEndRecord: Bool {
        switch Unicode.Scalar(bytes[bytes.count - 1]) {
        // A zero ends those characters in little-endian UTF-16 and UTF-32.
        case "}", "]", "\"", ",", "\n", "\r", "\u{1E}", "\0": true
        case " ", "\t": bytes.count > 1 && !bytes[bytes.count - 2].isJSONWhitespace
        default: false
        }
    }
}

/// Passes on each chunk as it comes.
final class ChunkFeed<Chunks: AsyncSequence>: AsyncFeed {
    private var iterator: Chunks.AsyncIterator
    private let push: (Chunks.Element, PushedInput) -> Void

    init(_ chunks: Chunks, push: @escaping (Chunks.Element, PushedInput) -> Void) {
        (self.iterator, self.push) = (chunks.makeAsyncIterator(), push)
        super.init()
        input.isFile = chunks is FileChunks
    }

    convenience init(_ chunks: Chunks) where Chunks.Element: ContiguousBytes {
        self.init(chunks) { $1.push($0) }
    }

    override func advance(isolation: isolated (any Actor)?) async throws {
        guard let chunk = try await iterator.next(on: isolation) else { return input.finish() }
        push(chunk, input)
    }
}
