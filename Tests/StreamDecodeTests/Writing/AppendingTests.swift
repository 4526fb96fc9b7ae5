import Foundation
import StreamDecode
import Testing

@Suite struct AppendingTests {
    private let folder = ScratchFolder()

    @Test(arguments: [(RecordWriter.Format.lines, "1\n2\n3\n"), (.array, "[\n1,\n2,\n3\n]\n")])
    func aWriterGoesOnFromItsCheckpoint(format: RecordWriter.Format, expected: String) throws {
        let url = folder.url.appendingPathComponent("out")
        var length = 0
        for records in [[], [1], [], [2, 3]] {
            let writer = try RecordWriter(to: .appending(to: url, at: length), format: format)
            for record in records { try writer.append(record) }
            length = try writer.checkpoint()
            #expect(try Data(contentsOf: url).count == length)
            try writer.append(999)
            try writer.finish()
        }
        try RecordWriter(to: .appending(to: url, at: length), format: format).finish()
        #expect(try Data(contentsOf: url) == Data(expected.utf8))
    }

    @Test func aLengthThatDoesNotFitLeavesTheFileAlone() throws {
        let url = folder.file("[\n12\n]\n".bytes)
        for (length, format) in [
            (8, RecordWriter.Format.lines), (3, .lines), (7, .array), (1, .array), (3, .array), (6, .array),
            (-1, .lines),
        ] {
            #expect(throws: JSONIOError.self) { try RecordWriter(to: .appending(to: url, at: length), format: format) }
        }
        #expect(try Data(contentsOf: url).count == 7)
        for other in [folder.url.appendingPathComponent("missing"), URL(fileURLWithPath: "/dev/null"), folder.url] {
            #expect(throws: JSONIOError.self) { try RecordWriter(to: .appending(to: other, at: 1)) }
        }
        #expect(folder.names.count == 1)
    }

    @Test func onlyAnAppendingWriterHasCheckpoints() throws {
        let writer = try RecordWriter(to: .file(folder.file([])))
        #expect("\(errorOf(writer.checkpoint)!)".contains(".appending"))
        try writer.finish()
    }
}
