import Foundation
import StreamDecode

/// A call of the library that streams a file's records, as the options of `decode` and `cat` choose it.
struct RecordCall {
    enum Kind: String {
        case elements, entries, matches, lines, values
    }

    static let options: [Command.Option] = [
        Command.Option("--entries", help: "The records are the members of an object, not the elements of an array."),
        Command.Option("--lines", help: "The file is JSON Lines."),
        Command.Option("--values", help: "The file is values that follow one another."),
        Command.Option("--part", "PART", help: "Only this part, as split prints it. It says where the records are."),
        Command.Option("--lenient", help: "Accept comments, NaN and bad Unicode, and pass over broken lines."),
        .parser,
    ]

    /// Nil if no option says.
    var kind: Kind?
    var path: JSONPath
    var source: JSONSource

    init(_ arguments: Arguments) throws {
        let flags = ["--entries", "--lines", "--values"].filter(arguments.has)
        guard flags.count <= 1 else { throw UsageError("\(flags[0]) and \(flags[1]) exclude each other.") }
        let (part, file) = (try PartOption(arguments), arguments.operands[0])
        self.kind = (flags.first.map { String($0.dropFirst(2)) } ?? part?.call).flatMap(Kind.init)
        self.path = try JSONPath(parsing: arguments["--at"] ?? part?.path ?? "")
        self.source = part.map { .part($0.part, of: URL(fileURLWithPath: file)) } ?? .operand(file)
    }

    /// Calls `body` with up to `limit` records, and for `entries` their keys. Returns how many.
    @discardableResult
    func read<Record: Decodable>(
        _ type: Record.Type, with decoder: StreamDecoder, limit: Int = .max,
        _ body: (Record, _ key: String?) throws -> Void
    ) throws -> Int {
        func read<Item>(_ stream: DecodedStream<Item>, _ body: (Item) throws -> Void) throws -> Int {
            var count = 0
            while count < limit, let item = try stream.next() {
                try body(item)
                count += 1
            }
            return count
        }
        let stream: DecodedStream<Record>
        switch kind ?? .elements {
        case .entries: return try read(decoder.entries(type, from: source, at: path)) { try body($0.value, $0.key) }
        case .elements: stream = try decoder.elements(type, from: source, at: path)
        case .matches: stream = try decoder.matches(type, from: source, at: path)
        case .lines: stream = try decoder.lines(type, from: source, at: path)
        case .values: stream = try decoder.values(type, from: source, at: path)
        }
        return try read(stream) { try body($0, nil) }
    }
}
