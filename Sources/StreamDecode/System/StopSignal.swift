/// Tells other threads that their work is no longer wanted.
final class StopSignal: @unchecked Sendable {
    /// Nil until it is raised.
    private let flag: AtomicPointer = AtomicPointer(place: .allocate(capacity: 1))

    init() {
        flag.place.initialize(to: nil)
    }

    deinit {
        flag.place.deallocate()
    }

    var isRaised: Bool { flag.value != nil }

    func raise() {
        _ = flag.replace(nil, with: flag.place)
    }
}
