import Foundation
import StreamDecode

/// Input on which a careless parser or decoder is quadratic, or worse.
enum WorstCase: String, CaseIterable {
    case longString, escapes, entries, dictionary, lastKey, allKeys, reversedKeys, digits, deepAndWide, outOfOrder
    case trailingCommas, comments, indexLoop, reversedIndexLoop, declaredDefaults, snakeCaseKey, errorsBelowKey
    case repairsBelowKey, scopedRule, embedded, embeddedPath, largeRecord
    case brokenLines, brokenReturns, sharedLine, largeModels, remainder, parallelRemainder
    case unknownKeys, uniqueKeys, repeatedKeys, strictNesting, limitedInput
    case checkedKeys, checkedElements, checkedObjects, checkedValues, checkedLines, checkedNesting, checkedMacroNesting
    case sharedID, proseBrackets, thoughts, liveKeys, liveLocated, liveMismatch, liveLongKey, liveLongKeyTree, liveSet
    case liveEntries, livePath
    case sortedLevels, revisedLevels, filledEntries

    /// How a case is made and read.
    struct Recipe {
        let title: String
        /// The larger of the two sizes, as `text` counts it.
        let count: Int
        let text: (Int) -> String
        let decode: (Data, StreamDecoder) throws -> Any
        /// The same work by other means, which the case is measured against too.
        var rival: (title: String, decode: (Data, StreamDecoder) throws -> Any)?
    }

    static let group: String = "worst"
    static let rivalGroup: String = "worst-rival"

    var recipe: Recipe {
        let keys = { (count: Int) in "{" + (0..<count).map { "\"key\($0)\":\($0)," }.joined() + "\"last\":0}" }
        let rows = { (count: Int) in #"{"count":\#(count),"rows":["# + #"{"v":1,"name":"some row"},"# * count + "0]}" }
        let belowKey = { (count: Int) in "{\"" + "k" * (count * 10) + "\":[" + #""a","# * count + "1]}" }
        let longLine = { (count: Int) in #"{"r":["# + "1," * count + "1]}\n" }
        return switch self {
        case .longString:
            Recipe(
                title: "a long string in 4 kB chunks", count: 100_000_000, text: { "[\"" + "a" * $0 + "\"]" },
                decode: pushed)
        case .escapes:
            Recipe(
                title: "a string of escapes in 4 kB chunks", count: 10_000_000, text: { "[\"" + #"\""# * $0 + "\"]" },
                decode: pushed)
        case .entries:
            Recipe(
                title: "many keys, as entries", count: 1_000_000, text: keys, decode: whole(OrderedEntries<Int>.self))
        case .dictionary:
            Recipe(title: "many keys, as a dictionary", count: 1_000_000, text: keys, decode: whole([String: Int].self))
        case .lastKey:
            Recipe(
                title: "many keys, the last one read", count: 5_000_000, text: keys,
                decode: whole(Awkward.LastKey.self),
                rival: foundation(Awkward.LastKey.self))
        case .allKeys:
            Recipe(
                title: "many keys, read through allKeys", count: 2_000_000, text: keys,
                decode: whole(Awkward.AllKeys.self),
                rival: foundation(Awkward.AllKeys.self))
        case .reversedKeys:
            Recipe(
                title: "many keys, read in reverse", count: 1_000_000, text: keys,
                decode: whole(Awkward.ReversedKeys.self))
        case .digits:
            Recipe(
                title: "a number of many digits", count: 1_000_000, text: { "0." + "1234567890" * ($0 / 10) },
                decode: whole(Double.self))
        case .deepAndWide:
            Recipe(
                title: "deep and wide nesting", count: 2000, text: { "[" + ("[" * 500 + "]" * 500 + ",") * $0 + "0]" },
                decode: whole(JSONValue.self))
        case .outOfOrder:
            Recipe(
                title: "deep, large, and read out of order", count: 250,
                text: { (#"{"pad":[\#("1," * 50_000)1],"inner":["#) * $0 + #"],"last":1}"# * $0 },
                decode: whole(Awkward.Backwards.self))
        case .trailingCommas:
            Recipe(
                title: "a trailing comma in each record", count: 1_000_000, text: { "[" + "[1,]," * $0 + "]" },
                decode: whole([[Int]].self))
        case .comments:
            Recipe(
                title: "a comment after each record", count: 1_000_000, text: { "[" + "[1], // one\r" * $0 + "[]]" },
                decode: whole([[Int]].self) { $0.syntax = .comments })
        case .indexLoop:
            Recipe(
                title: "a Mapper's rows[i] in a loop", count: 200_000, text: rows, decode: whole(Awkward.IndexLoop.self)
            )
        case .reversedIndexLoop:
            Recipe(
                title: "the same in reverse", count: 200_000, text: rows, decode: whole(Awkward.ReversedIndexLoop.self))
        case .declaredDefaults:
            Recipe(
                title: "50 declared defaults in each record", count: 10_000, text: { "[" + "{}," * $0 + "{}]" },
                decode: whole([Awkward.Declared].self) { $0.leniency = .all },
                rival: ("plain defaults", whole([Awkward.Undeclared].self) { $0.leniency = .all }))
        case .snakeCaseKey:
            Recipe(
                title: "a long key in snake case", count: 1_000_000, text: { "{\"" + "ab_" * $0 + #"":1,"last":1}"# },
                decode: whole(Awkward.LastKey.self) { $0.keyDecodingStrategy = .convertFromSnakeCase })
        case .errorsBelowKey:
            Recipe(
                title: "many errors below a long key", count: 200_000, text: belowKey,
                decode: whole([String: [Awkward.Probe]].self))
        case .repairsBelowKey:
            Recipe(
                title: "many logged repairs below a long key", count: 50_000, text: belowKey,
                decode: whole([String: [Int]].self) { ($0.leniency, $0.onRepair) = (.all, RepairLog().record) })
        case .scopedRule:
            Recipe(
                title: "deep nesting under a scoped key rule", count: 500,
                text: { "[" + (#"{"next":"# * $0 + "{}" + "}" * $0 + ",") * 200 + "{}]" },
                decode: whole([Awkward.Link].self) { $0.keyRules = [.rename("a", to: "b", at: "next.next")] },
                rival: ("no scope", whole([Awkward.Link].self) { $0.keyRules = [.rename("a", to: "b")] }))
        case .embedded:
            Recipe(
                title: "JSON in strings in strings, with a bad leaf", count: 200_000, text: nestedStrings,
                decode: whole([Awkward.Message].self) {
                    $0.leniency = [.coerceTypes, .embeddedJSON, .skipInvalidElements]
                })
        case .embeddedPath:
            Recipe(
                title: "a Mapper's rows[i] inside a string", count: 200_000,
                text: { #"{"count":\#($0),"rows":"["# + #"{\"v\":1},"# * $0 + #"0]"}"# },
                decode: whole(Awkward.IndexLoop.self))
        case .largeRecord:
            Recipe(title: "one large record in a stream", count: 4_000_000, text: rows) {
                try $1.values(Awkward.Probe.self, from: .data($0)).count()
            }
        case .brokenLines:
            Recipe(
                title: "short broken lines", count: 4_000_000, text: { "1\n" + "x\n" * $0 },
                decode: lenientLines(Int.self))
        case .brokenReturns:
            Recipe(
                title: "the same with carriage returns", count: 4_000_000, text: { "1\r" + "x\r" * $0 },
                decode: lenientLines(Int.self))
        case .sharedLine:
            Recipe(
                title: "many records on one line", count: 500_000, text: { #"{"last":1}"# * $0 },
                decode: lenientLines(Awkward.LastKey.self))
        case .largeModels:
            Recipe(title: "large models on short lines, in parallel", count: 1_000_000, text: { "1\n" * $0 }) {
                try $1.parallelLines(Awkward.Large.self, from: .data($0)).count()
            }
        case .remainder:
            Recipe(
                title: "the remainder after each match of a line", count: 500_000, text: longLine,
                decode: askingForRemainder { try $0.lines(Int.self, from: $1, at: "r[*]") })
        case .parallelRemainder:
            Recipe(
                title: "the same in parallel", count: 500_000, text: longLine,
                decode: askingForRemainder { try $0.parallelStream(.lines(Int.self, at: "r[*]"), from: $1) })
        default: liveRecipe ?? writingRecipe ?? strangersRecipe
        }
    }

    /// As deep as fits in about `bytes`. A level of `n` takes about `10 n` bytes.
    private func nestedStrings(bytes: Int) -> String {
        var text = #"{"inner":7}"#
        while text.utf8.count < bytes {
            let quoted = text.replacingOccurrences(of: "\\", with: "\\u005c").replacingOccurrences(
                of: "\"", with: "\\u0022")
            text = #"{"inner":"\#(quoted)"}"#
        }
        return "[\(text)]"
    }

    func whole(_ type: (some Decodable).Type, _ configure: @escaping (inout StreamDecoder) -> Void = { _ in })
        -> (Data, StreamDecoder) throws -> Any
    {
        { data, decoder in
            var decoder = decoder
            configure(&decoder)
            return try decoder.decode(type, from: data)
        }
    }

    private func lenientLines(_ type: (some Decodable).Type) -> (Data, StreamDecoder) throws -> Any {
        { data, decoder in
            var decoder = decoder
            decoder.leniency = .all
            return try decoder.lines(type, from: .data(data)).count()
        }
    }

    /// Only a file has a remainder, so the text is written to one.
    private func askingForRemainder(_ open: @escaping (StreamDecoder, JSONSource) throws -> DecodedStream<Int>) -> (
        Data, StreamDecoder
    ) throws -> Any {
        { data, decoder in
            try withScratchFolder { folder in
                let file = folder.appendingPathComponent("line.json")
                try data.write(to: file)
                let stream = try open(decoder, .file(file))
                var remainder: FilePart?
                while try stream.next() != nil { remainder = stream.remainder }
                return remainder as Any
            }
        }
    }

    private func foundation(_ type: (some Decodable).Type) -> (String, (Data, StreamDecoder) throws -> Any) {
        ("JSONDecoder", { data, _ in try JSONDecoder().decode(type, from: data) })
    }

    private func pushed(_ data: Data, _ decoder: StreamDecoder) throws -> Any {
        let push = decoder.pushElements(String.self)
        var records = try stride(from: 0, to: data.count, by: 4096).flatMap {
            try push.feed(data[$0..<min($0 + 4096, data.count)])
        }
        try push.finish(into: &records)
        return records
    }
}

func * (text: String, count: Int) -> String {
    String(repeating: text, count: count)
}
