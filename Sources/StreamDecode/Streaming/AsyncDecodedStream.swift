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
            if let failure = state.failure { throw failure }
            try state.calls.enter()
            defer { state.calls.leave() }
            do {
                return try await state.feed?.run(isolation: actor, state.pump.next)
            } catch {
                (state.failure, state.feed) = (error, nil)
                throw error
            }
        }

        /// The next record, or nil once the rest of the input has been checked.
        nonisolated(nonsending) public mutating func next() async throws -> Element? {
            try await next(isolation: #isolation)
        }
    }

    fileprivate final class State {
        let pump: RecordPump<Element>
        var feed: AsyncFeed?
        var failure: (any Error)?
        /// An actor may start a second call while the first awaits a chunk.
        var calls: CallGuard = CallGuard()

        init(pump: RecordPump<Element>, feed: AsyncFeed) {
            self.pump = pump
            self.feed = feed
        }
    }

    private let state: State

    init(_ decoder: StreamDecoder, _ request: StreamRequest<Element>, feed: AsyncFeed) throws {
        self.state = State(
            pump: try RecordPump(decoder.withoutParseAhead, request, source: JSONSource { feed.input }), feed: feed)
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
        try state.pump.kept(type, at: path)
    }
}
