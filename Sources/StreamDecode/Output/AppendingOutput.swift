#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A file that is cut back to a length, and written in place from there.
final class AppendingOutput: ByteOutput, RereadableBytes {
    private let descriptor: Descriptor
    private(set) var length: Int

    init(url: URL, length: Int, format: RecordWriter.Format) throws {
        func refusal(_ reason: String) -> JSONIOError {
            JSONIOError(
                .unwritable, "Cannot append to \(url.isFileURL ? url.path : url.description) at \(length): \(reason)")
        }
        guard url.isFileURL else { throw refusal("it is not a file URL.") }
        guard length >= 0 else { throw refusal("that is no length.") }
        let failure = JSONIOError.failure(.unwritable, "Cannot append to \(url.path)")
        self.descriptor = try Descriptor(appending: url.systemPath, creating: length == 0, failure: failure)
        self.length = length
        let status = try descriptor.status()
        guard status.isRegular else { throw refusal("it is not a regular file.") }
        guard status.size >= length else { throw refusal("it has only \(status.size) bytes.") }
        guard try length == 0 || endsRecord(of: format) else {
            throw refusal("no record of this format ends there. Pass a length that checkpoint() has returned.")
        }
        try descriptor.truncate(to: length)
        // A new file's name is part of its folder. Behind a link that is another folder than the URL's.
        if case .file(let folder, _) = try WriteTarget(path: url.systemPath, failure: failure) {
            try Descriptor.sync(folder: folder, failure: failure)
        }
    }

    func write(_ bytes: Bytes) throws {
        try descriptor.writeAll(bytes)
        length += bytes.count
    }

    func commit() throws {
        try descriptor.sync()
    }

    /// The document ends its line, so that another can follow.
    func writeDocument(_ writeText: () throws -> Void) throws {
        let start = length
        do {
            try writeText()
            try write(Bytes("\n"))
        } catch {
            try? descriptor.truncate(to: start)
            throw error
        }
        try commit()
    }

    /// Whether the bytes around `length` are as a writer leaves them between records.
    private func endsRecord(of format: RecordWriter.Format) throws -> Bool {
        let (before, after) = (try bytes(in: max(length - 2, 0)..<length), try bytes(in: length..<length + 2))
        guard format == .array else { return before.last == 0x0A }
        let isFinished = before.elementsEqual("\n]".utf8) && after.elementsEqual("\n".utf8)
        // A crash may have cut what follows, or left zeros for it.
        let goesOn = [",\n", "\n]", "\0"].contains { zip($0.utf8, after).allSatisfy(==) }
        return goesOn && !isFinished && before.last.map { !"\n,[".utf8.contains($0) } == true
    }

    func read(into buffer: WritableBytes, at offset: Int) throws -> Int {
        try descriptor.readBytes(into: buffer, at: offset)
    }
}
