/// A reference that is neither retained nor released, which saves two atomic operations wherever it is copied.
///
/// Invariant: whoever makes one keeps the object alive for as long as it is used.
struct Borrowed<Object: AnyObject>: BitwiseCopyable {
    private let unmanaged: Unmanaged<Object>

    @inline(__always)
    init(_ object: Object) {
        self.unmanaged = .passUnretained(object)
    }

    @inline(__always)
    func with<Result>(_ body: (Object) throws -> Result) rethrows -> Result {
        try unmanaged._withUnsafeGuaranteedRef(body)
    }
}
