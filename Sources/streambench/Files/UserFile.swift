import Foundation
import StreamDecode

/// The file that a command was given.
struct UserFile {
    /// `-` for standard input.
    let path: String

    /// The file's URL, if it is a regular one and so can be read again.
    var regularURL: URL? {
        let url = URL(fileURLWithPath: path).resolvingSymlinksInPath()
        let isRegular = (try? url.resourceValues(forKeys: [.isRegularFileKey]))?.isRegularFile == true
        return path != "-" && isRegular ? URL(fileURLWithPath: path) : nil
    }

    var size: Int? { try? regularURL?.resolvingSymlinksInPath().resourceValues(forKeys: [.fileSizeKey]).fileSize }

    var isNamedLines: Bool {
        let endings = path.lowercased().split(separator: ".").dropFirst().filter {
            !["gz", "gzip", "zst", "zstd"].contains($0)
        }
        return endings.last == "jsonl" || endings.last == "ndjson"
    }

    /// Some programs give that name to values that are spread over several lines.
    func framingByName(for decoder: StreamDecoder) -> RecordCall.Framing? {
        guard isNamedLines else { return nil }
        return !decoder.leniency.isEmpty || regularURL != nil && decoder.findsLines(1, in: .operand(path))
            ? .lines : .values
    }

    /// Makes a source for each reading. A pipe is first copied to a temporary file that has no name.
    func repeatable() throws -> () throws -> JSONSource {
        guard let input = pipe else { return { .operand(path) } }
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

    /// Nil for a regular file, and for what cannot be opened, for which the library has the better message.
    var pipe: FileHandle? {
        guard regularURL == nil else { return nil }
        var isFolder: ObjCBool = false
        guard path != "-" else { return .standardInput }
        return FileManager.default.fileExists(atPath: path, isDirectory: &isFolder) && !isFolder.boolValue
            ? FileHandle(forReadingAtPath: path) : nil
    }

    static func copy(_ input: FileHandle, to output: FileHandle) throws {
        while let chunk = try input.read(upToCount: 64 << 10), !chunk.isEmpty { try output.write(contentsOf: chunk) }
    }
}
