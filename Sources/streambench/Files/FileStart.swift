import Foundation
import StreamDecode

/// Lets the start of a file, or of a pipe, be looked into before all of it is read.
struct FileStart {
    enum FirstLine: Equatable {
        /// More text follows it.
        case ends(at: Int)
        /// It is all of the file, or too long for a record.
        case alone
        case unknown
    }

    private let file: UserFile
    private let pipe: FileHandle?
    /// What has been taken from the pipe.
    private var taken: Data = Data()
    /// Whether `source(upTo:)` gives all of the file.
    private(set) var isWhole: Bool

    init(_ file: UserFile) {
        (self.file, self.pipe) = (file, file.pipe)
        self.isWhole = pipe == nil
    }

    /// Of a pipe it has at least this much, and all that was asked for before.
    mutating func source(upTo bytes: Int) throws -> JSONSource {
        guard let pipe else { return .operand(file.path) }
        while !isWhole, taken.count < bytes {
            let chunk = try pipe.read(upToCount: min(bytes - taken.count, 1 << 20)) ?? Data()
            taken += chunk
            isWhole = chunk.isEmpty
        }
        return .data(taken)
    }

    /// Only plain text shows it without being parsed.
    func firstLine(upTo maxBytes: Int) throws -> FirstLine {
        let handle = pipe == nil ? FileHandle(forReadingAtPath: file.path) : nil
        func read() throws -> Data { try handle?.read(upToCount: 64 << 10) ?? Data() }
        var chunk = try (pipe == nil && file.regularURL != nil ? read() : taken).drop { $0 <= 0x20 }
        guard chunk.first.map("[{".utf8.contains) == true else { return .unknown }
        var offset = chunk.startIndex
        while !chunk.isEmpty, offset < maxBytes {
            if let index = chunk.withUnsafeBytes({ $0.firstIndex(of: 0x0A) }) {
                guard try (chunk.dropFirst(index) + read()).contains(where: { $0 > 0x20 }) else { break }
                return .ends(at: offset + index)
            }
            (offset, chunk) = (offset + chunk.count, try read())
        }
        return isWhole ? .alone : .unknown
    }

    /// Call it once, and last.
    func whole() -> JSONSource {
        guard let pipe else { return .operand(file.path) }
        guard !isWhole else { return .data(taken) }
        let relay = Pipe()
        Thread.detachNewThread { [taken] in
            do {
                try relay.fileHandleForWriting.write(contentsOf: taken)
                try UserFile.copy(pipe, to: relay.fileHandleForWriting)
                try relay.fileHandleForWriting.close()
            } catch {
                // Closing the relay would pass for the end of the input.
                Console.note("streambench: cannot read the input: \(error.localizedDescription)")
                exit(1)
            }
        }
        return .fileHandle(relay.fileHandleForReading)
    }
}
