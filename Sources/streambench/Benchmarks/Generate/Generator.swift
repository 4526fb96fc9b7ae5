import Foundation

/// Writes made-up records. The same seed gives the same bytes on every machine.
struct Generator {
    enum Kind: String, CaseIterable {
        case airports, provinces
    }

    enum Layout: String, CaseIterable {
        case array, envelope, keyed, lines
    }

    /// When to stop.
    enum Amount {
        case records(Int)
        case bytes(Int)
    }

    typealias Record = @Sendable (inout Generator) -> Void

    private var state: UInt64
    private var text: [UInt8] = []
    private(set) var count: Int = 0

    init(seed: Int = 1) {
        self.state = UInt64(truncatingIfNeeded: seed)
    }

    mutating func write(_ amount: Amount, of record: Record, as layout: Layout, to output: FileHandle) throws {
        var written = 0
        var isDone: Bool {
            switch amount {
            case .records(let wanted): count >= wanted
            case .bytes(let wanted): written + text.count >= wanted
            }
        }
        add([.array: "[", .envelope: #"{"rows":["#, .keyed: "{"][layout] ?? "")
        while !isDone {
            if count > 0, layout != .lines { add(",\n") }
            if layout == .keyed { add("\"id\(count)\":") }
            record(&self)
            if layout == .lines { add("\n") }
            count += 1
            guard text.count >= 1 << 20 else { continue }
            try output.write(contentsOf: text)
            written += text.count
            text.removeAll(keepingCapacity: true)
        }
        add([.array: "]\n", .envelope: "],\"total\":\(count)}\n", .keyed: "}\n"][layout] ?? "")
        try output.write(contentsOf: text)
    }

    static func write(_ amount: Amount, of record: Record, as layout: Layout, to url: URL, seed: Int = 1) throws {
        guard FileManager.default.createFile(atPath: url.path, contents: nil) else {
            throw RunError("cannot create \(url.path).")
        }
        let file = try FileHandle(forWritingTo: url)
        var generator = Generator(seed: seed)
        try generator.write(amount, of: record, as: layout, to: file)
        try file.close()
    }

    mutating func add(_ part: String) {
        var part = part
        part.withUTF8 { text += $0 }
    }

    /// A number in `range`, by SplitMix64.
    mutating func number(_ range: ClosedRange<Int>) -> Int {
        state &+= 0x9E37_79B9_7F4A_7C15
        var bits = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        bits = (bits ^ bits >> 27) &* 0x94D0_49BB_1331_11EB
        return range.lowerBound + Int((bits ^ bits >> 31) % UInt64(range.count))
    }

    mutating func pick(_ choices: [String]) -> String {
        choices[number(0...choices.count - 1)]
    }

    mutating func code(letters: Int) -> String {
        String(decoding: (0..<letters).map { _ in UInt8(number(65...90)) }, as: UTF8.self)
    }

    mutating func degrees(upTo limit: Int) -> String {
        "\(number(1 - limit...limit - 1)).\(number(100_000...999_999))"
    }
}
