/// The ids of the server-sent events that have been framed and not yet handed over.
///
/// One id holds for all the events until the next, and may be long. So their text has only a number for it, and they share
/// one string.
final class EventIDs: Sendable {
    private let waiting: Locked<(last: Int, ids: [Int: String])> = Locked((0, [:]))

    /// Returns a number above 0 for one event.
    func add(_ id: String) -> Int {
        waiting.withLock {
            $0.last += 1
            $0.ids[$0.last] = id
            return $0.last
        }
    }

    func take(_ number: Int) -> String? {
        waiting.withLock { $0.ids.removeValue(forKey: number) }
    }
}
