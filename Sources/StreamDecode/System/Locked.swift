/// A value that threads share. It stands in for `Mutex`, which needs iOS 18.
final class Locked<Value: Sendable>: @unchecked Sendable {
    private let lock: RecursiveLock = RecursiveLock()
    private var value: Value

    init(_ value: Value) {
        self.value = value
    }

    /// `body` must not call this again.
    func withLock<Result>(_ body: (inout Value) -> Result) -> Result {
        lock.withLock { body(&value) }
    }
}
