import Foundation
import Synchronization

// `make fuzz` compiles this file into one module with the library.
#if !FUZZING
@testable import StreamDecode
#endif

/// What must hold for any input: nothing traps, and no parser, chunk size, window or thread changes a result.
enum FuzzTarget {
    struct Violation: Error {
        let description: String
    }

    private struct Record: Decodable {
        enum Kind: String, Decodable { case a, b }

        let id: Int?
        let big: UInt128?
        let x: Float?
        let money: Decimal?
        let name: String?
        let on: Bool?
        let day: Date?
        let size: CGSize?
        let kind: Kind?
        let tags: [String]?
        let kids: [Record]?
        let mapped: Mapped?
        let bytes: Data?
        let table: [Int: Int]?
    }

    private struct Mapped: Mappable {
        let values: [Any?]

        init(map: Mapper) throws {
            values = [
                try map.from("id") as Int8?, try map.from("kids[1].x") as Double?,
                try map.from(anyOf: "day", "name") as Date?,
                try map.from("kids") as [Mapped]?, map.keys,
            ]
        }
    }

    private struct Text: Decodable {
        let plain: [UInt8]?

        init(from decoder: any Decoder) throws { plain = try? Array(StreamEncoder().encode(RawJSON(from: decoder))) }
    }

    #if LINKS_YAJL
    private static let parsers: [ParserKind] = [.builtIn, .yajl]
    #else
    private static let parsers: [ParserKind] = [.builtIn]
    #endif

    /// The first two bytes choose the settings, and the rest is the document. There, `~~` repeats the byte after it
    /// until a token is longer than a tokenizer's slice.
    static func check(_ input: [UInt8]) throws {
        guard input.count >= 2 else { return }
        var data = Data(input.dropFirst(2))
        let stretch = data.firstRange(of: "~~".utf8).flatMap { $0.upperBound < data.count ? $0 : nil }
        if let stretch {
            let length = Parser.maxSliceBytes - 8 + Int(input[1] & 15)
            data.replaceSubrange(stretch, with: Data(repeating: data[stretch.upperBound], count: length))
        }
        var decoder = input[0] & 8 == 0 ? StreamDecoder() : .lenient
        decoder.syntax = SyntaxOptions(rawValue: Int(input[0] & 7))
        // JSON5 brings every option of the syntax, so two of their eight sets stand for it.
        decoder.allowsJSON5 = input[0] & 7 == 4 || input[0] & 7 == 5
        decoder.assumesTopLevelDictionary = input[0] & 7 == 5 || input[0] & 7 == 6
        decoder.limits.maxDepth = 24
        // The second byte has no bit to spare, so these ride on two of its values of the chunk size.
        if input[1] & 3 == 1 { decoder.syntax.insert(.controlCharacters) }
        if input[1] & 7 == 2 || input[1] & 7 == 5 { decoder.syntax.insert(.surroundingText) }
        if input[0] & 16 != 0 {
            (decoder.keyDecodingStrategy, decoder.keyRules) = (
                .convertFromSnakeCase, [.ignoreCase, .dropLeadingDigits, .rename("n", to: "name", at: "kids")]
            )
        }
        if input[0] & 32 != 0 { (decoder.limits.maxTokenBytes, decoder.limits.maxRecordBytes) = (12, 1000) }
        var shrunk = decoder
        shrunk.parsesAhead = input[0] & 128 != 0
        shrunk.tuning = Tuning(
            chunkBytes: (Int(input[1] & 15) + 1) * (stretch == nil ? 1 : 4099), windowBytes: Int(input[1] >> 4) * 4,
            heldRecordBytes: Int(input[1] >> 4) * 4, threadThresholdBytes: shrunk.parsesAhead ? 0 : .max,
            parseAheadBytes: 0, cores: 2)
        // A transcoded document would be spooled, and the disk would slow the fuzzer down.
        if data.prefix(4).contains(where: { $0 == 0 || $0 == 0x1F || $0 >= 0xFE }) {
            shrunk.tuning.windowBytes = 1 << 20
        }

        let all = parsers.flatMap { parser in
            [decoder, shrunk].map { decoder in
                var decoder = decoder
                decoder.parser = parser
                guard input[0] & 64 != 0 else { return (results: results(decoder, data), repairs: [String]()) }
                let repairs = Mutex<[String]>([])
                // A reason quotes as much of the text after an error as has arrived, so it is left out.
                decoder.onRepair = { repair in
                    repairs.withLock { $0.append("\(repair.action) \(repair.kind) \(repair.path)") }
                }
                return (results(decoder, data), repairs.withLock { $0 })
            }
        }
        for (position, other) in all.enumerated().dropFirst() {
            // How far a model gets before a syntax error shows depends on the window, but not on the parser.
            let expected = all[0].results + all[position % 2].repairs
            for (first, second) in zip(expected + ["the end"], other.results + other.repairs + ["the end"])
            where first != second {
                throw Violation(description: "\(first.prefix(2000)) became \(second.prefix(2000))")
            }
        }
        guard stretch == nil else { return }
        try checkAgainstFoundation(data)
        try checkPlainText(decoder, data)
        try checkSnapshots(decoder, data, deltaBytes: shrunk.tuning.chunkBytes)
        try checkProse(decoder, data)
        try checkEvents(data)
        try checkUTF8(data)
        try checkPath(String(decoding: data, as: UTF8.self))
    }

    private static func results(_ decoder: StreamDecoder, _ data: Data) -> [String] {
        func whole(_ type: (some Decodable).Type, at path: JSONPath = .root) -> String {
            do { return "\(try decoder.decode(type, from: data, at: path))" } catch { return summary(error) }
        }
        func stream<Element>(_ open: () throws -> DecodedStream<Element>) -> String {
            var text = ""
            do {
                let stream = try open()
                try stream.forEach {
                    text += "\($0) \(String(describing: try? stream.kept(JSONValue.self, at: "*.id"))),"
                }
            } catch { text += summary(error) }
            return text
        }
        func events() -> String {
            var text = ""
            do {
                let events = try decoder.events(from: .data(data), allowingMultipleValues: true)
                try events.forEach { _ in text += "\(events.byteOffset)," }
            } catch { text += summary(error) }
            return text
        }
        return [
            whole(JSONValue.self), whole([Text].self), whole(Record.self), whole(Mapped.self),
            whole(Record.self, at: "kids[1]"),
            stream {
                try decoder.elements(Located<JSONValue>.self, from: .data(data), at: "*.kids", keeping: ["*.id"])
            },
            stream { try decoder.entries(JSONValue.self, from: .data(data)) },
            stream { try decoder.lines(Record.self, from: .data(data)) },
            stream { try decoder.values(JSONValue.self, from: .data(data)) },
            stream { try decoder.matches(Located<Record>.self, from: .data(data), at: "*.kids[0]").batches(of: 2) },
            stream { try decoder.lines(Record.self, from: .data(data), at: "kids[*]") },
            stream { try decoder.elements(Record.self, from: .data(data), at: "*.kids") },
            stream { try decoder.events(from: .data(data)) }, events(),
            stream {
                try decoder.stream(.serverSentEvents(until: "a").map { [$0.name, $0.id, $0.data] }, from: .data(data))
            },
            stream { try decoder.parallelElements(JSONValue.self, from: .data(data)) },
            stream { try decoder.parallelLines(JSONValue.self, from: .data(data)) },
        ]
    }

    private static func summary(_ error: any Error) -> String {
        guard case .dataCorrupted(let context) = error as? DecodingError,
            let syntax = context.underlyingError as? JSONSyntaxError
        else { return "\(error)" }
        return "\(syntax.kind) \(syntax.byteOffset) \(syntax.line):\(syntax.column) \(syntax.path)"
    }

    private static func checkAgainstFoundation(_ data: Data) throws {
        let decoder = StreamDecoder()
        if let value = try? decoder.decode(Double.self, from: data),
            let text = try? decoder.decode(JSONValue.self, from: data).description,
            value.bitPattern != strtod(text, nil).bitPattern
        {
            throw Violation(description: "\(text) became \(value)")
        }
        if let ours = try? decoder.decode([String].self, from: data),
            let theirs = try? JSONDecoder().decode([String].self, from: data),
            ours.map({ Array($0.utf8) }) != theirs.map({ Array($0.utf8) })
        {
            throw Violation(description: "\(theirs) became \(ours)")
        }
    }

    /// Whatever extensions the text uses, it is written as JSON of the same value.
    private static func checkPlainText(_ decoder: StreamDecoder, _ data: Data) throws {
        var (loose, plain) = (StreamDecoder(), StreamDecoder())
        (loose.allowsJSON5, loose.assumesTopLevelDictionary) = (true, decoder.assumesTopLevelDictionary)
        (loose.syntax, plain.syntax) = (decoder.syntax, [])
        guard let value = try? loose.decode(JSONValue.self, from: data) else { return }
        do {
            let text = try StreamEncoder().encode(loose.decode(RawJSON.self, from: data))
            guard try plain.decode(JSONValue.self, from: text) == value else {
                throw Violation(description: "\(value) was written as \(String(decoding: text, as: UTF8.self))")
            }
        } catch is EncodingError {}
    }

    /// Snapshots do not trap, each is the start of the next, and the last is what `decode` gives.
    private static func checkSnapshots(_ decoder: StreamDecoder, _ data: Data, deltaBytes: Int) throws {
        let (reply, record, mapped) = (
            decoder.partial(JSONValue.self), decoder.partial(Record.self), decoder.partial(Mapped.self)
        )
        var shown: JSONValue?
        for start in stride(from: 0, to: data.count, by: deltaBytes) {
            let delta = data.dropFirst(start).prefix(deltaBytes)
            _ = (
                try? record.feed(delta), try? record.snapshot(), try? mapped.feed(delta), try? mapped.snapshot(),
                record.openPath
            )
            guard (try? reply.feed(delta)) != nil, let next = try? reply.snapshot() else { continue }
            if let shown, !shown.isStart(of: next) { throw Violation(description: "\(shown) became \(next)") }
            shown = next
        }
        func result(_ decode: () throws -> Any) -> String {
            do { return "\(try decode())" } catch { return summary(error) }
        }
        let whole = result { try decoder.decode(JSONValue.self, from: data) }
        let finished = result(reply.finish)
        guard finished == whole else { throw Violation(description: "\(whole) was finished as \(finished)") }
        if let value = try? reply.finish(), try reply.snapshot() != value || shown?.isStart(of: value) == false {
            throw Violation(description: "the snapshots of \(value) end otherwise")
        }
    }

    /// Text that is a document is found as it is, and anything in a thought changes nothing.
    private static func checkProse(_ decoder: StreamDecoder, _ data: Data) throws {
        guard !decoder.assumesTopLevelDictionary, data.allSatisfy({ 1..<0x80 ~= $0 }) else { return }
        var (plain, inProse) = (StreamDecoder(), StreamDecoder())
        (plain.syntax, inProse.syntax) = ([], [.surroundingText])
        let thought = Data("<think>".utf8) + data.filter { $0 != UInt8(ascii: "<") } + Data("</think>[7]".utf8)
        guard (try? inProse.decode([Int].self, from: thought)) == [7] else {
            throw Violation(description: "a thought has changed the answer")
        }
        guard let value = try? plain.decode(JSONValue.self, from: data), "[{".contains(value.description.prefix(1))
        else { return }
        let found = try? inProse.decode(
            JSONValue.self, from: Data("Use [0, 1):\n".utf8) + data + Data(" See [1].".utf8))
        if found != value { throw Violation(description: "\(value) was not found in prose") }
    }

    /// The events are those that the standard's own steps give, as far as the stream gets.
    private static func checkEvents(_ data: Data) throws {
        let text = Data("retry:1\n".utf8) + data
        var (expected, name, id, lines) = ([[String?]](), "", "", [String]())
        let unified = Array(text).split(separator: [0x0D, 0x0A], omittingEmptySubsequences: false).joined(separator: [
            0x0A
        ])
        for line in Array(unified).split(omittingEmptySubsequences: false, whereSeparator: { $0 == 0x0A || $0 == 0x0D })
            .dropLast()
        {
            let field = line.prefix { $0 != UInt8(ascii: ":") }
            let rest = line.dropFirst(field.count + 1)
            let value = String(decoding: rest.dropFirst(rest.first == 0x20 ? 1 : 0), as: UTF8.self)
            if field.elementsEqual("data".utf8) { lines.append(value) }
            if field.elementsEqual("event".utf8) { name = value }
            if field.elementsEqual("id".utf8), !rest.contains(0) { id = value }
            guard line.isEmpty else { continue }
            if !lines.isEmpty {
                expected.append([name.isEmpty ? "message" : name, id.isEmpty ? nil : id, lines.joined(separator: "\n")])
            }
            (name, lines) = ("", [])
        }
        var found: [[String?]] = []
        let events = try StreamDecoder().stream(.serverSentEvents(), from: .data(text))
        let isWhole = (try? events.forEach { found.append([$0.name, $0.id, $0.data]) }) != nil
        guard isWhole ? found == expected : expected.starts(with: found) else {
            throw Violation(description: "the events \(expected) became \(found)")
        }
    }

    private static func checkUTF8(_ data: Data) throws {
        var text = PaddedText(capacity: 0)
        data.withBytes { text.append($0) }
        if PaddedBytes(text).validString != String(validating: data, as: UTF8.self)
            || data.withBytes(\.isUTF8) != (PaddedBytes(text).validString != nil)
        {
            throw Violation(description: "\(Array(data)) is misjudged as UTF-8")
        }
    }

    private static func checkPath(_ text: String) throws {
        for path in [JSONPath([.key(text)]), try? JSONPath(parsing: text)].compactMap({ $0 })
        where try JSONPath(parsing: path.description) != path {
            throw Violation(description: "the path \(path) does not read back")
        }
    }
}

extension JSONValue {
    /// Whether more input could turn this value into the other.
    func isStart(of other: JSONValue) -> Bool {
        switch (self, other) {
        case (.string(let start), .string(let whole)): whole.utf8.starts(with: start.utf8)
        case (.array(let start), .array(let whole)):
            start.count <= whole.count && zip(start, whole).allSatisfy { $0.isStart(of: $1) }
        case (.object(let start), .object(let whole)):
            start.allSatisfy { key, value in whole[key].map(value.isStart) == true }
        default: description == other.description
        }
    }
}

#if FUZZING
@_cdecl("LLVMFuzzerTestOneInput")
func fuzzOneInput(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
    do { try FuzzTarget.check(Array(UnsafeBufferPointer(start: start, count: count))) } catch {
        fatalError("\(error)")
    }
    return 0
}
#endif
