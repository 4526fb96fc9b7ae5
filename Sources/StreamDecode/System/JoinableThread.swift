internal import CStreamDecode

#if canImport(Darwin)
import Darwin
#elseif canImport(Musl)
import Musl
#else
import Glibc
#endif

/// A thread that can be waited for, which Foundation's `Thread` cannot.
///
/// Invariant: its owner calls `join` or `detach`, exactly once.
struct JoinableThread {
    /// A closure on its way through C.
    private final class Body {
        let run: () -> Void

        init(_ run: @escaping () -> Void) {
            self.run = run
        }
    }

    private let handle: pthread_t

    /// Returns nil if the system refuses another thread.
    init?(_ run: @escaping () -> Void) {
        let attributes = UnsafeMutablePointer<pthread_attr_t>.allocate(capacity: 1)
        defer { attributes.deallocate() }
        pthread_attr_init(attributes)
        defer { pthread_attr_destroy(attributes) }
        // A value that is built here is released by the caller, so it must be no deeper than the caller could build.
        pthread_attr_setstacksize(attributes, Stack.sizeForHelper)
        #if canImport(Darwin)
        // Without this a thread that the user waits for would wait for one of lower priority.
        pthread_attr_set_qos_class_np(attributes, qos_class_self(), 0)
        #endif
        #if canImport(Glibc)
        var created = pthread_t()
        #else
        var created: pthread_t?
        #endif
        let body = Unmanaged.passRetained(Body(run))
        let status = pthread_create(
            &created, attributes,
            { argument in
                nameThisThread("StreamDecode")
                let pointer: UnsafeMutableRawPointer? = argument
                if let pointer { Unmanaged<Body>.fromOpaque(pointer).takeRetainedValue().run() }
                return nil
            }, body.toOpaque())
        guard status == 0, let handle = created as pthread_t? else {
            body.release()
            return nil
        }
        self.handle = handle
    }

    func join() {
        pthread_join(handle, nil)
    }

    /// Lets the thread end by itself.
    func detach() {
        pthread_detach(handle)
    }
}

/// Debuggers and profilers show the name.
private func nameThisThread(_ name: String) {
    #if canImport(Darwin)
    pthread_setname_np(name)
    #else
    csd_pthread_setname(csd_pthread_self(), name)
    #endif
}
