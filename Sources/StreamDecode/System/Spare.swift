#if canImport(Darwin)
import Darwin
#elseif canImport(Musl)
import Musl
#else
import Glibc
#endif

/// A place in each thread for one object that is not in use, so that the thread's next call need not make its own.
///
/// Invariants: the place owns what it holds, and releases it when its thread ends. A `Spare` is never destroyed.
struct Spare<Object: AnyObject>: Sendable {
    /// Nil if the system has none left. Nothing is kept then.
    private let key: pthread_key_t? = makeKey()

    /// The place is empty afterwards, so a call from inside the caller gets nothing.
    @inline(__always)
    func take() -> Object? {
        guard let key, let held = pthread_getspecific(key) else { return nil }
        pthread_setspecific(key, nil)
        return Unmanaged<Object>.fromOpaque(held).takeRetainedValue()
    }

    /// Nothing else may refer to the object. It is released if the place is taken.
    @inline(__always)
    func put(_ object: consuming Object) {
        guard let key, pthread_getspecific(key) == nil else { return }
        let held = Unmanaged.passRetained(object)
        if pthread_setspecific(key, held.toOpaque()) != 0 { held.release() }
    }
}

private func makeKey() -> pthread_key_t? {
    var key = pthread_key_t()
    return pthread_key_create(&key, { release($0) }) == 0 ? key : nil
}

private func release(_ held: UnsafeMutableRawPointer?) {
    if let held { Unmanaged<AnyObject>.fromOpaque(held).release() }
}
