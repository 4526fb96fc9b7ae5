/// A process-wide place for one object that is not in use, so that the next caller need not make its own.
///
/// Invariants: the place is never freed, and it owns what it holds. Only the thread that has emptied it uses the object.
struct Spare<Object: AnyObject>: @unchecked Sendable {
    private let pointer: AtomicPointer = AtomicPointer(place: .allocate(capacity: 1))

    init() {
        pointer.place.initialize(to: nil)
    }

    func take() -> Object? {
        guard let held = pointer.value, pointer.replace(held, with: nil) else { return nil }
        return Unmanaged<Object>.fromOpaque(held).takeRetainedValue()
    }

    /// Nothing else may refer to the object. It is released if the place is taken.
    func put(_ object: Object) {
        let held = Unmanaged.passRetained(object)
        if !pointer.replace(nil, with: held.toOpaque()) { held.release() }
    }
}
