import Foundation

/// Runs `body` on a thread with a stack of just this size. Left to itself, the system may reuse a larger one.
func onStack<Value: Sendable>(kilobytes: Int, _ body: @escaping @Sendable () -> Value) async -> Value {
    await withCheckedContinuation { continuation in
        Thread.detachNewThread {
            let (size, guardBytes) = (kilobytes << 10, 64 << 10)
            let memory = mmap(nil, size + guardBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0)!
            mprotect(memory, guardBytes, PROT_NONE)
            let attributes = UnsafeMutablePointer<pthread_attr_t>.allocate(capacity: 1)
            defer { attributes.deallocate() }
            pthread_attr_init(attributes)
            pthread_attr_setstack(attributes, memory + guardBytes, size)
            let work = Late<() -> Void>()
            work.value = { continuation.resume(returning: body()) }
            #if canImport(Glibc)
            var thread = pthread_t()
            #else
            var thread: pthread_t?
            #endif
            let status = pthread_create(
                &thread, attributes,
                {
                    Unmanaged<Late<() -> Void>>.fromOpaque(($0 as UnsafeMutableRawPointer?)!).takeRetainedValue()
                        .value?()
                    return nil
                }, Unmanaged.passRetained(work).toOpaque())
            precondition(status == 0)
            pthread_join((thread as pthread_t?)!, nil)
            pthread_attr_destroy(attributes)
            munmap(memory, size + guardBytes)
        }
    }
}

/// Lets a callback reach an object that is made after it.
final class Late<Value>: @unchecked Sendable {
    var value: Value?
}

enum Build {
    /// Sanitizers move variables off the stack, enlarge frames, and reserve terabytes of address space.
    static let isSanitized = dlsym(dlopen(nil, RTLD_NOW), "__sanitizer_set_report_path") != nil

    static var isRelease: Bool {
        #if DEBUG
        false
        #else
        true
        #endif
    }
}
