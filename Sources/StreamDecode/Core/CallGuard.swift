/// Refuses a call that begins while another on the same object is still running, as from one of its callbacks.
struct CallGuard {
    private var isBusy: Bool = false

    func checkIdle() throws {
        guard isBusy else { return }
        throw JSONIOError(
            .reentrantCall,
            "A stream, decoder or writer was called while an earlier call on it was still running, as from onRepair, "
                + "onProgress or a model's initialiser. Call it once that has returned.")
    }

    mutating func enter() throws {
        try checkIdle()
        isBusy = true
    }

    mutating func leave() {
        isBusy = false
    }
}
