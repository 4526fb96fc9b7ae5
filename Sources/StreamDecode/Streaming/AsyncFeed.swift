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
