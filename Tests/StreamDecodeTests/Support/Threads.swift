import Foundation

/// Runs `body` on a thread with a stack of this size.
func onStack<Value: Sendable>(kilobytes: Int, _ body: @escaping @Sendable () -> Value) async -> Value {
    await withCheckedContinuation { continuation in
        let thread = Thread { continuation.resume(returning: body()) }
        thread.stackSize = kilobytes << 10
        thread.start()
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
