import Foundation
import StreamDecode
import Testing

/// Large at every level, with its keys out of order.
private struct Chain: Encodable {
    let levels: Int
    /// 1 repeats a key, and 2 also adds to the object of the model inside.
    let goesBack: Int

    func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: DynamicKey.self)
        try container.encode(0, forKey: "twice")
        try container.encode([String(repeating: "é\(levels)", count: 1500)], forKey: "text")
        if levels > 1 { try container.encode(Chain(levels: levels - 1, goesBack: goesBack), forKey: "next") }
        if goesBack > 0 { try container.encode(levels, forKey: "twice") }
        guard goesBack > 1, levels > 2 else { return }
        var next = container.nestedContainer(keyedBy: DynamicKey.self, forKey: "next")
        var further = next.nestedContainer(keyedBy: DynamicKey.self, forKey: "next")
        try further.encode(levels, forKey: "added")
    }
}

struct DeepWritingTests {
    @Test(arguments: 0...2, [[], [.sortedKeys], [.sortedKeys, .prettyPrinted]] as [JSONEncoder.OutputFormatting])
    func deepLevelsAreWrittenWhole(goesBack: Int, formatting: JSONEncoder.OutputFormatting) throws {
        let (value, folder, theirs) = (
            [Chain(levels: 16, goesBack: goesBack), Chain(levels: 12, goesBack: goesBack)], ScratchFolder(),
            JSONEncoder()
        )
        var ours = StreamEncoder()
        (ours.outputFormatting, theirs.outputFormatting) = (formatting, formatting)
        let (file, text, expected) = (folder.file([]), try ours.encode(value), try theirs.encode(value))
        try ours.encode(value, to: .file(file))
        #expect(try Data(contentsOf: file) == text)
        #expect(
            try JSONDecoder().decode(JSONValue.self, from: text) == JSONDecoder().decode(JSONValue.self, from: expected)
        )
        #expect(formatting.isEmpty || text == expected)
    }

    @Test func manyDeepValuesReachAFile() throws {
        let (value, folder) = (Array(repeating: Chain(levels: 14, goesBack: 1), count: 50), ScratchFolder())
        var encoder = StreamEncoder()
        encoder.outputFormatting = .sortedKeys
        let file = folder.file([])
        try encoder.encode(value, to: .file(file))
        #expect(try Data(contentsOf: file) == encoder.encode(value))
    }

    @Test(arguments: [0, 958, 2000]) func textThatIsNotUTF8IsNeverWritten(padding: Int) throws {
        let start = #"{"v":1,"w":""# + String(repeating: "é", count: padding / 2)
        let data = Data(start.bytes + [0xE9] + #""}"#.bytes)
        for (decoder, expected) in [
            (StreamDecoder(), nil), (.allowing(.replaceInvalidUnicode), Data((start + "\u{FFFD}\"}").utf8)),
        ] {
            var raw = try decoder.decode(RawJSON.self, from: data)
            try raw.set(1, at: "v")
            let values: [any Encodable] = [
                raw, try decoder.decode(Raw<Box<Int>>.self, from: data).json,
                try decoder.decode(Editable<Box<Int>>.self, from: data),
            ]
            for value in values {
                #expect((try? StreamEncoder().encode(value)) == expected)
                #expect(((try? JSONEncoder().encode(value)) == nil) == (expected == nil))
            }
        }
        let valid = Data((start + "€😀\"}").utf8)
        #expect(try StreamEncoder().encode(StreamDecoder().decode(RawJSON.self, from: valid)) == valid)
    }

    @Test(arguments: 0..<4) func entriesAreSetByKey(seed: Int) {
        var random = SeededRandom(seed)
        var pairs = (0..<seed * 20).map { Entry(key: "k\($0 % 45)", value: $0) }
        var entries = OrderedEntries(pairs)
        for step in 0..<400 {
            let (key, value) = ("k\(random.int(0...120))", random.int(0...60) == 0 ? nil : step)
            entries[key] = value
            if !pairs.contains(where: { $0.key == key }) { pairs.append(Entry(key: key, value: 0)) }
            pairs = pairs.compactMap { pair in pair.key != key ? pair : value.map { Entry(key: key, value: $0) } }
            #expect(entries == OrderedEntries(pairs) && entries[key] == value)
        }
    }
}
