import Foundation

enum PeakMemory {
    /// The most resident memory that this process has had, in bytes.
    static var ofThisProcess: Int {
        // On Linux `ru_maxrss` starts from the parent's figure, so the kernel's own high-water mark is read.
        if let file = FileHandle(forReadingAtPath: "/proc/self/status"), let status = try? file.read(upToCount: 8192),
            let line = String(decoding: status, as: UTF8.self).split(separator: "\n").first(where: {
                $0.hasPrefix("VmHWM")
            }),
            let kilobytes = Int(line.filter(\.isNumber))
        {
            return kilobytes * 1024
        }
        var usage = rusage()
        getrusage(0, &usage)
        return Int(usage.ru_maxrss)
    }
}
