/// A value that threads hand on to one another, each in its turn.
final class Relay<Value> {
    private let condition: Condition = Condition()
    private var turn: Int = 0
    private var value: Value

    init(_ value: Value) {
        self.value = value
    }

    /// The value, if all earlier turns have been taken.
    func value(ifReadyFor turn: Int) -> Value? {
        condition.withLock { self.turn == turn ? value : nil }
    }

    /// Waits for all earlier turns, changes the value for the next, and returns what it was.
    func take(turn: Int, change: (inout Value) -> Void) -> Value {
        defer { condition.broadcast() }
        return condition.withLock {
            while self.turn != turn { condition.wait() }
            let received = value
            change(&value)
            self.turn += 1
            return received
        }
    }
}
