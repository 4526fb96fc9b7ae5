internal import CStreamDecode

#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Counts the processor's cores.
enum Cores {
    /// How many cores the calling thread may keep busy.
    static var usable: Int {
        let all = ProcessInfo.processInfo.activeProcessorCount
        #if os(Linux)
        // Foundation's count ignores `taskset`, CPU sets and the quotas of cgroup v2.
        return min(all, inAffinityMask ?? .max, inQuota(reading: contents) ?? .max)
        #else
        return all
        #endif
    }

    #if os(Linux)
    private static var inAffinityMask: Int? {
        var mask = [UInt8](repeating: 0, count: 1024)
        return csd_sched_getaffinity(0, 1024, &mask) == 0 ? mask.reduce(0) { $0 + $1.nonzeroBitCount } : nil
    }
    #endif

    /// The least that the process's control group, or one around it, allows.
    static func inQuota(reading read: (String) -> String?) -> Int? {
        let line = read("/proc/self/cgroup")?.split(separator: "\n").first { $0.hasPrefix("0::") }
        guard let groups = line?.dropFirst(3).split(separator: "/") else { return nil }
        let quotas = (0...groups.count).compactMap { depth -> Int? in
            let path = (["/sys/fs/cgroup"] + groups.prefix(depth) + ["cpu.max"]).joined(separator: "/")
            let numbers = read(path)?.split(whereSeparator: \.isWhitespace).compactMap { Int($0) } ?? []
            guard numbers.count == 2, numbers[0] > 0, numbers[1] > 0 else { return nil }
            return (numbers[0] - 1) / numbers[1] + 1
        }
        return quotas.min()
    }

    /// The start of one of the kernel's files.
    private static func contents(of path: String) -> String? {
        let file = try? Descriptor(reading: path) { _ in CocoaError(.fileReadUnknown) }
        return WritableBytes.temporary(count: 16 << 10) { buffer in
            (try? file?.readBytes(into: buffer, waiting: true)).map {
                String(decoding: buffer.written($0), as: UTF8.self)
            }
        }
    }
}
