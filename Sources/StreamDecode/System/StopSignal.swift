import Synchronization

/// Tells other threads that their work is no longer wanted.
final class StopSignal: Sendable {
    private let flag: Atomic<Bool> = Atomic(false)

    var isRaised: Bool { flag.load(ordering: .relaxed) }

    func raise() {
        flag.store(true, ordering: .relaxed)
    }
}
