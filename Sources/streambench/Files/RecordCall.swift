import Foundation
import StreamDecode

/// A call of the library that streams a file's records, as the options choose it.
struct RecordCall {
    enum Framing {
        case document, lines, values, events
    }

    /// What the records are, of the values that the path names.
    enum Take: String {
        case elements, entries, matches
    }

    static let options: [Command.Option] =
        [
            .elements, .matches,
            Command.Option("--entries", help: "The records are the members of the object at the path."),
            Command.Option("--lines", help: "The file is JSON Lines, as one named .jsonl or .ndjson is."),
            Command.Option("--values", help: "The file is values that follow one another."), .events,
            Command.Option(
                "--part", "PART", help: "Only this part, as split prints it. It says where the records are."),
            Command.Option("--lenient", help: "Accept comments, NaN and bad Unicode, and pass over broken lines."),
        ] + Command.Option.syntax

    static let brokenLinesNote: String = "If the file is JSON Lines, --lines --lenient passes over broken lines."

    // These two are nil if no option says.
    var framing: Framing?
    var take: Take?
    var path: JSONPath
    var source: JSONSource

    init(_ arguments: Arguments, file: UserFile) throws {
        let framings: [String: Framing] = [
            "--entries": .document, "--lines": .lines, "--values": .values, "--sse": .events,
        ]
        let (part, flag) = (try PartOption(arguments), try arguments.flag(among: framings.keys.sorted()))
        let takeFlag = try arguments.flag(among: ["--elements", "--entries", "--matches"])
        let ofPart = part.map { framings["--" + $0.call] ?? .document }
        self.framing =
            flag.flatMap { framings[$0] } ?? ofPart
            ?? (arguments.has("--surrounding-text") && !file.isNamedLines ? .document : nil)
        self.take = (takeFlag.map { String($0.dropFirst(2)) } ?? (flag == nil ? part?.call : nil)).flatMap(Take.init)
        self.path = try JSONPath(parsing: arguments["--at"] ?? part?.path ?? "")
        self.source = part.map { .part($0.part, of: URL(fileURLWithPath: file.path)) } ?? .operand(file.path)
    }

    /// The path that matches each record.
    var recordPath: JSONPath {
        JSONPath(path.components + (take == .elements ? [.anyElement] : take == .entries ? [.anyMember] : []))
    }

    /// Calls `body` for each file until it returns false. With several, an error is preceded by the name of its file.
    static func forEach(_ arguments: Arguments, _ body: (inout RecordCall, UserFile) throws -> Bool) throws {
        for file in arguments.operands.map(UserFile.init) {
            var call = try RecordCall(arguments, file: file)
            do { guard try body(&call, file) else { return } } catch {
                if call.framing == .lines || call.framing == .values, !arguments.has("--lenient"),
                    case DecodingError.dataCorrupted = error
                {
                    Console.note(brokenLinesNote)
                }
                if arguments.operands.count > 1 { Console.note("streambench: in \(file.path):") }
                throw error
            }
        }
    }

    /// Calls `body` with up to `limit` records, and for `entries` their keys. Returns how many.
    @discardableResult
    func read<Record: Decodable>(
        _ type: Record.Type, with decoder: StreamDecoder, limit: Int = .max,
        _ body: (Record, _ key: String?) throws -> Void
    ) throws -> Int {
        var count = 0
        func drain<Item>(_ stream: DecodedStream<Item>, into body: (Item) throws -> Void) throws {
            while count < limit, let item = try stream.next() {
                try body(item)
                count += 1
            }
        }
        func read(_ stream: DecodedStream<Record>) throws { try drain(stream) { try body($0, nil) } }
        switch (framing ?? .document, take ?? .elements) {
        case (.document, .entries):
            try drain(decoder.entries(type, from: source, at: path)) { try body($0.value, $0.key) }
        case (.document, .elements): try read(decoder.elements(type, from: source, at: path))
        case (.document, .matches): try read(decoder.matches(type, from: source, at: path))
        case (.lines, _): try read(decoder.lines(type, from: source, at: recordPath))
        case (.values, _): try read(decoder.values(type, from: source, at: recordPath))
        case (.events, _):
            var (inner, miss) = (decoder, DecodingError?.none)
            inner.onProgress = nil
            try EventData.forEach(in: source, decoder: decoder) { data in
                // As in lines, an event that lacks the path is passed over.
                do { try read(inner.matches(type, from: .data(data), at: recordPath)) } catch let error as DecodingError
                {
                    if case .dataCorrupted = error { throw error }
                    miss = miss ?? error
                }
                return count < limit
            }
            if count == 0, let miss { throw miss }
        }
        return count
    }
}

extension Command.Option {
    static let elements: Self = Self("--elements", help: "The records are the elements of each array at the path.")
    static let matches: Self = Self("--matches", help: "Each value at the path is one record.")
    static let events: Self = Self("--sse", help: "The file is server-sent events, with a value in the data of each.")
    /// What every command on a user's file takes.
    static let syntax: [Self] = [
        Self("--json5", help: "Accept JSON5."),
        Self("--surrounding-text", help: "The JSON is in prose, a code fence or a script."),
        Self("--control-characters", help: "Accept raw line breaks and tabs in strings."),
        Self("--raise-limits", help: "Accept a record or string of up to 1 GiB, and 2,000 levels."), .parser,
    ]
}
