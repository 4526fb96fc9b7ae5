extension AsyncIteratorProtocol {
    /// The next element, asked for on the caller's actor where the system can do that, as `for await` asks for it.
    @inline(__always)
    mutating func next(on isolation: isolated (any Actor)?) async throws -> Element? {
        if #available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *) {
            return try await next(isolation: isolation)
        }
        // The caller does not touch the iterator until this returns.
        nonisolated(unsafe) var iterator = self
        defer { self = iterator }
        return try await iterator.next()
    }
}
