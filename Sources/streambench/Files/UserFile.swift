import Foundation
import StreamDecode

/// The file that a command was given, with ways to read a pipe's start, or all of it, twice.
struct UserFile {
    /// `-` for standard input.
    let path: String

    /// The file's URL, if it is a regular one and so can be read again.
    var regularURL: URL? {
        let url = URL(fileURLWithPath: path).resolvingSymlinksInPath()
        let isRegular = (try? url.resourceValues(forKeys: [.isRegularFileKey]))?.isRegularFile == true
        return path != "-" && isRegular ? URL(fileURLWithPath: path) : nil
    }

    /// Makes a source for each reading. A pipe is first copied to a temporary file that has no name.
    func repeatable() throws -> () throws -> JSONSource {
        guard regularURL == nil, let input = pipe else { return { .operand(path) } }
        let copy = try withScratchFolder { folder in
            let url = folder.appendingPathComponent("input")
            try Data().write(to: url)
            return try FileHandle(forUpdating: url)
        }
        try Self.copy(input, to: copy)
        return {
            try copy.seek(toOffset: 0)
            return .fileHandle(copy)
        }
    }

    /// A source to look into, which for a pipe ends after `bytes`, and one for all of the file.
    func peek(bytes: Int) throws -> (start: JSONSource, whole: JSONSource) {
        guard regularURL == nil, let input = pipe else { return (.operand(path), .operand(path)) }
        var start = Data()
        while start.count < bytes, let chunk = try input.read(upToCount: bytes - start.count), !chunk.isEmpty {
            start += chunk
        }
        guard start.count == bytes else { return (.data(start), .data(start)) }
        let relay = Pipe()
        Thread.detachNewThread { [start] in
            do {
                try relay.fileHandleForWriting.write(contentsOf: start)
                try Self.copy(input, to: relay.fileHandleForWriting)
                try relay.fileHandleForWriting.close()
            } catch {
                // Closing the relay would pass for the end of the input.
                Console.note("streambench: cannot read the input: \(error.localizedDescription)")
                exit(1)
            }
        }
        return (.data(start), .fileHandle(relay.fileHandleForReading))
    }

    /// Nil for what cannot be opened, for which the library has the better message.
    private var pipe: FileHandle? {
        var isFolder: ObjCBool = false
        guard path != "-" else { return .standardInput }
        return FileManager.default.fileExists(atPath: path, isDirectory: &isFolder) && !isFolder.boolValue
            ? FileHandle(forReadingAtPath: path) : nil
    }

    private static func copy(_ input: FileHandle, to output: FileHandle) throws {
        while let chunk = try input.read(upToCount: 64 << 10), !chunk.isEmpty { try output.write(contentsOf: chunk) }
    }
}
