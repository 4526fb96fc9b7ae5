import Foundation

// `make fuzz` compiles this file into one module with the library.
#if !FUZZING
    @testable import StreamDecode
#endif

/// What must hold for any input: nothing traps, and neither chunks nor the window change a result.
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

    /// The first two bytes choose the settings, and the rest is the document.
    static func check(_ input: [UInt8]) throws {
        guard input.count >= 2 else { return }
        let data = Data(input.dropFirst(2))
        var decoder = input[0] & 8 == 0 ? StreamDecoder() : .lenient
        decoder.syntax = SyntaxOptions(rawValue: Int(input[0] & 7))
        decoder.limits.maxDepth = 24
        if input[0] & 16 != 0 {
            (decoder.keyDecodingStrategy, decoder.keyRules) = (
                .convertFromSnakeCase, [.ignoreCase, .dropLeadingDigits, .rename("n", to: "name", at: "kids")]
            )
        }
        if input[0] & 32 != 0 { (decoder.limits.maxTokenBytes, decoder.limits.maxRecordBytes) = (12, 1000) }
        if input[0] & 64 != 0 { decoder.onRepair = { _ = $0.description } }
        var shrunk = decoder
        shrunk.tuning = Tuning(chunkBytes: Int(input[1] & 15) + 1, windowBytes: Int(input[1] >> 4) * 4)
        // A transcoded document would be spooled, and the disk would slow the fuzzer down.
        if data.prefix(4).contains(where: { $0 == 0 || $0 >= 0xFE }) { shrunk.tuning.windowBytes = 1 << 20 }

        let (whole, pieces) = (results(decoder, data), results(shrunk, data))
        for (first, second) in zip(whole, pieces) where first != second {
            throw Violation(description: "\(first) became \(second)")
        }
        try checkAgainstFoundation(data)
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
        return [
            whole(JSONValue.self), whole(Record.self), whole(Mapped.self), whole(Record.self, at: "kids[1]"),
            stream {
                try decoder.elements(Located<JSONValue>.self, from: .data(data), at: "*.kids", keeping: ["*.id"])
            },
            stream { try decoder.entries(JSONValue.self, from: .data(data)) },
            stream { try decoder.lines(Record.self, from: .data(data)) },
            stream { try decoder.values(JSONValue.self, from: .data(data)) },
            stream { try decoder.events(from: .data(data)) },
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

    private static func checkPath(_ text: String) throws {
        for path in [JSONPath([.key(text)]), try? JSONPath(parsing: text)].compactMap({ $0 })
        where try JSONPath(parsing: path.description) != path {
            throw Violation(description: "the path \(path) does not read back")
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
