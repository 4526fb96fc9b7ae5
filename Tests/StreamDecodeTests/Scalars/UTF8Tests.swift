import Testing

@testable import StreamDecode

@Suite struct UTF8Tests {
    /// The bytes on each side of every boundary that UTF-8 has.
    private static let edges: [UInt8] = [
        0x41, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF, 0xF0, 0xF1,
        0xF4, 0xF5, 0xFF,
    ]

    private func agrees(_ bytes: [UInt8], followedBy rest: [UInt8]) -> Bool {
        var text = PaddedText(capacity: 0)
        (bytes + rest).withBytes { text.append($0) }
        let found = PaddedBytes(text).slice(at: 0, count: bytes.count).validString
        let expected = String(validating: bytes, as: UTF8.self)
        return found == expected && found.map { Array($0.utf8) } == expected.map { Array($0.utf8) }
    }

    @Test(arguments: edges) func everyCharacterAtTheEdgesIsJudgedAsTheStandardLibraryDoes(first: UInt8) {
        var random = SeededRandom(Int(first))
        for second in Self.edges {
            for tail in [[], [0x80], [0xBF, 0x80], [0x80, 0xBF, 0x80], [0x41], [0x80, 0x41], [0xC2, 0x80]] as [[UInt8]]
            {
                let before = Array(repeating: 0x61, count: random.int(0...17)) + random.pick(["", "é", "北😀"]).bytes
                let bytes = before + [first, second] + tail + random.pick(["", "", "a", "北"]).bytes
                #expect(agrees(bytes, followedBy: random.pick([[0x22, 0xFF], [], [0x80, 0x80]])), "\(bytes)")
                #expect(agrees(before + [first], followedBy: [second] + tail), "\(before) \(first) \(second)")
            }
        }
    }
}
