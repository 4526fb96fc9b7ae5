import Foundation
import Testing

@testable import StreamDecode

@Suite struct RemainderTests {
    private typealias Open = (StreamDecoder, JSONSource) throws -> DecodedStream<JSONValue>

    private let folder = ScratchFolder()

    /// Cuts the text at each byte, reads what is there, completes the file, and reads the remainder.
    private func expectEachRecordOnce(_ text: String, _ decoder: StreamDecoder, _ open: Open) throws {
        let bytes = text.bytes
        let whole = try open(decoder, .data(Data(bytes))).collect()
        for length in 0...bytes.count {
            let file = folder.file(bytes[..<length], named: "log")
            let stream = try open(decoder, .file(file))
            let early = StreamResult { stream }.records
            let remainder = try #require(stream.remainder)
            try Data(bytes).write(to: file)
            let place: Comment = "\(text.debugDescription) cut at \(length)"
            do {
                #expect(try early + open(decoder, .part(remainder, of: file)).collect() == whole, place)
            } catch let error as JSONIOError {
                #expect(error.description.contains("has grown"), place)
                #expect(early.last?.numberValue != nil, place)
                #expect(whole.starts(with: early.dropLast()), place)
            }
        }
    }

    @Test(arguments: 0..<24) func aFileThatIsCutAndCompletedGivesEachRecordOnce(seed: Int) throws {
        var random = SeededRandom(seed)
        let (hasComments, isJSON5) = (seed % 3 > 0, seed % 3 == 2)
        let scalars = ["-12.5e3", "7", "true", "null", #""é\n""#] + (isJSON5 ? ["5.25", "0x1F", "+.5", "'a'"] : [])
        let containers = [#"{"r":[10,"x"]}"#, #"{"r":[]}"#, "[1,[22]]"] + (isJSON5 ? ["{r:[5.,],}"] : [])
        let lineBreak = ["\n", "\r\n", "\r", "\n"][seed % 4]
        let values = (0..<5).map { _ in random.pick(scalars + containers) } + [#"{"r":[345]}"#]
        let gaps = values.map { _ in random.pick(["", " "] + (hasComments ? [" /* 1 */", "// 2"] : [])) + lineBreak }
        let text = zip(values, gaps).map(+).joined()
        let array = "[" + zip(values, gaps).map { $0 + "," + $1 }.joined() + "0]"

        let base = seed % 2 == 0 ? StreamDecoder() : .allowing(.skipInvalidElements)
        let decoder = (seed % 5 == 0 ? base.shrunk(threads: true) : base).with {
            ($0.allowsJSON5, $0.parser) = (isJSON5, random.pick(ParserKind.all))
            if hasComments { $0.syntax.insert(.comments) }
        }
        try expectEachRecordOnce(text, decoder) { try $0.lines(JSONValue.self, from: $1) }
        try expectEachRecordOnce(text, decoder) { try $0.parallelLines(JSONValue.self, from: $1) }
        try expectEachRecordOnce(text, decoder) { try $0.lines(JSONValue.self, from: $1, at: "r[*]") }
        try expectEachRecordOnce(text, decoder) { try $0.values(JSONValue.self, from: $1) }
        try expectEachRecordOnce(array, decoder) { try $0.elements(JSONValue.self, from: $1) }
        try expectEachRecordOnce(array, decoder) { try $0.parallelElements(JSONValue.self, from: $1) }
    }

    @Test(arguments: [
        "{\"r\":[1]},\n{\"r\":[2]}{\"r\":[3]} , {\"r\":[4]}\r\n?\n{\"r\":[5]}", "{\"r\":[0]}\n{\"r\":\r[1]\r}\n{}",
    ])
    func soDoesOneWithUntidyLines(text: String) throws {
        try expectEachRecordOnce(text, .lenient) { try $0.lines(JSONValue.self, from: $1) }
        try expectEachRecordOnce(text, .lenient) { try $0.parallelLines(JSONValue.self, from: $1) }
        try expectEachRecordOnce(text, .lenient) { try $0.lines(JSONValue.self, from: $1, at: "r[*]") }
    }

    @Test(arguments: [("5.", "25"), ("0x1", "F"), ("12", "3")], [String.Encoding.utf8, .utf16LittleEndian])
    func aNumberThatHasGrownIsAnError(number: (String, String), encoding: String.Encoding) throws {
        let decoder = StreamDecoder().with { $0.allowsJSON5 = true }
        let file = folder.file("1 \(number.0)".data(using: encoding)!)
        let stream = try decoder.values(Double.self, from: .file(file))
        #expect(try stream.collect().count == 2)
        try "1 \(number.0)\(number.1)".data(using: encoding)!.write(to: file)
        let error = errorOf { try decoder.values(Double.self, from: .part(stream.remainder!, of: file)) }
        #expect((error as? JSONIOError)?.description.contains("has grown") == true)
    }

    @Test(arguments: [false, true]) func theRemainderOfBatchesHasTheBatchThatIsBeingFilled(isParallel: Bool) throws {
        let file = folder.file((0..<200).map { $0 % 9 == 0 ? "\"\($0)\"\n" : "\($0)\n" }.joined().bytes)
        let (batches, handed, saved) = (Late<DecodedStream<[Int]>>(), Recorder<Int>(), Recorder<(Int, FilePart)>())
        let save = { @Sendable in if let part = batches.value?.remainder { saved.add((handed.all.count, part)) } }
        let decoder = StreamDecoder.lenient.shrunk(chunk: 20, threads: true).with {
            ($0.onProgress, $0.onRepair) = ({ _ in save() }, { _ in save() })
        }
        let records =
            try isParallel
            ? decoder.parallelLines(Int.self, from: .file(file)) : decoder.lines(Int.self, from: .file(file))
        batches.value = records.batches(of: 70)
        while let batch = try batches.value?.next() { batch.forEach(handed.add) }
        batches.value = nil
        #expect(saved.all.count > 30)
        for (count, part) in saved.all {
            #expect(
                try StreamDecoder.lenient.lines(Int.self, from: .part(part, of: file)).collect() == Array(count..<200))
        }
    }
}
