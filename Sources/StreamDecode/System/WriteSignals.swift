#if canImport(Darwin)
import Darwin
#elseif canImport(Musl)
import Musl
#else
import Glibc
#endif

/// Runs a write that must fail with an error where it would have killed the process: on a closed pipe, or past the
/// limit on a file's size. The signals are held back for this thread alone, and only meanwhile.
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
            #if canImport(Darwin)
            var taken: Int32 = 0
            sigwait(&raised, &taken)
            #else
            // Another thread may have taken a signal that was sent to the whole process, so this must not wait.
            var noTime = timespec()
            sigtimedwait(&raised, nil, &noTime)
            #endif
        }
        pthread_sigmask(SIG_SETMASK, &original, nil)
    }
    return try write()
}
