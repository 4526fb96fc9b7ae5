import Foundation

/// Counts the processor's cores.
enum Cores {
    /// Those that the calling thread may run on.
    static var usable: Int { min(ProcessInfo.processInfo.activeProcessorCount, inAffinityMask ?? .max) }

    /// Foundation's count ignores `taskset` and CPU sets, and Swift does not import `sched_getaffinity`.
    private static var inAffinityMask: Int? {
        #if os(Linux)
        guard let file = fopen("/proc/thread-self/status", "re") else { return nil }
        defer { fclose(file) }
        let label = "Cpus_allowed:".utf8
        var line = [UInt8](repeating: 0, count: 4096)
        while fgets(&line, Int32(line.count), file) != nil {
            guard line.starts(with: label) else { continue }
            let mask = line.dropFirst(label.count).prefix { $0 != 0 }
            return max(
                mask.reduce(0) { $0 + (Character(Unicode.Scalar($1)).hexDigitValue?.nonzeroBitCount ?? 0) }, 1)
        }
        #endif
        return nil
    }
}
