#if canImport(Darwin)
import Darwin
#elseif canImport(Musl)
import Musl
#else
import Glibc
#endif

/// The system refused memory that the input asked for.
struct OutOfMemory: Error {
    /// Throws if `count` times `stride` bytes could not be had now. Call it before Swift allocates them, which would trap.
    @inline(__always)
    static func check(count: Int, stride: Int) throws(OutOfMemory) {
        let (byteCount, overflows) = count.multipliedReportingOverflow(by: stride)
        if overflows || byteCount > 1 << 20 && !isAvailable(byteCount) { throw OutOfMemory() }
    }

    @inline(never)
    private static func isAvailable(_ byteCount: Int) -> Bool {
        // The optimiser would remove a `malloc` that is only freed again.
        let memory = mmap(nil, byteCount, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0)
        return memory != MAP_FAILED && munmap(memory, byteCount) == 0
    }
}
