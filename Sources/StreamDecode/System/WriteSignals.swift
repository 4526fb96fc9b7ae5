#if canImport(Darwin)
import Darwin
#elseif canImport(Musl)
import Musl
#else
import Glibc
#endif

// `withoutWriteSignals` runs a write that must fail with an error where it would have killed the process: on a closed pipe,
// or past the limit on a file's size.

#if canImport(Darwin)
/// The writes that are running, and what the process did with each signal before the first of them.
private let writes: Locked<(count: Int, actions: [Int32: sigaction])> = Locked((0, [:]))

/// Darwin sends these signals to the whole process, where one thread's mask cannot hold them back. So the process ignores
/// them meanwhile.
func withoutWriteSignals<Result>(_ write: () throws -> Result) rethrows -> Result {
    writes.withLock { writes in
        writes.count += 1
        for number in [SIGPIPE, SIGXFSZ] where writes.count == 1 {
            var action = sigaction()
            sigaction(number, nil, &action)
            writes.actions[number] = action
            signal(number, SIG_IGN)
        }
    }
    defer {
        writes.withLock { writes in
            writes.count -= 1
            for (number, var action) in writes.actions where writes.count == 0 { sigaction(number, &action, nil) }
        }
    }
    return try write()
}
#else
/// The signals are held back for this thread alone, and only meanwhile.
func withoutWriteSignals<Result>(_ write: () throws -> Result) rethrows -> Result {
    func signalSet(_ signals: [Int32]) -> sigset_t {
        var set = sigset_t()
        sigemptyset(&set)
        for signal in signals { sigaddset(&set, signal) }
        return set
    }
    func pendingSignals() -> [Int32] {
        var pending = sigset_t()
        sigpending(&pending)
        return [SIGPIPE, SIGXFSZ].filter { sigismember(&pending, $0) == 1 }
    }

    var (held, original) = (signalSet([SIGPIPE, SIGXFSZ]), sigset_t())
    pthread_sigmask(SIG_BLOCK, &held, &original)
    let notOurs = pendingSignals()
    defer {
        for signal in pendingSignals() where !notOurs.contains(signal) {
            var raised = signalSet([signal])
            // Another thread may have taken a signal that was sent to the whole process, so this must not wait.
            var noTime = timespec()
            sigtimedwait(&raised, nil, &noTime)
        }
        pthread_sigmask(SIG_SETMASK, &original, nil)
    }
    return try write()
}
#endif
