import Foundation

/// A value that one thread works out and another waits for.
final class Promise<Value> {
    private let condition: NSCondition = NSCondition()
    private var value: Value?

    init(_ value: Value? = nil) {
        self.value = value
    }

    var valueIfKept: Value? { condition.withLock { value } }

    func keep(with value: Value) {
        condition.withLock { self.value = value }
        condition.broadcast()
    }

    func wait() -> Value {
        condition.withLock {
            while true {
                if let value { return value }
                condition.wait()
            }
        }
    }
}
