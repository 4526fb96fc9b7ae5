import Foundation
import StreamDecode
import Testing

struct RemedyTests {
    @Test(
        arguments: [
            ("['a']", [.json5]), ("[/**/]", [.syntax(.comments)]), ("[] []", [.lines, .values]),
            ("{}", [.entries, .lines]),
            ("[\"\t\"]", [.syntax(.controlCharacters)]), ("Sure: []", [.syntax(.surroundingText)]), ("[1]", []),
        ] as [(String, [JSONDiagnostic.Remedy])])
    func aDiagnosticNamesWhatMightHelp(text: String, remedies: [JSONDiagnostic.Remedy]) throws {
        let error = try #require(errorOf { try StreamDecoder().elements(String.self, from: .string(text)).collect() })
        #expect(JSONDiagnostic(error).remedies == remedies && JSONDiagnostic(error).redacted.remedies.isEmpty)
    }

    @Test func aModelsOwnMessageIsKeptWhateverItsWords() throws {
        struct Picky: Decodable {
            init(from decoder: any Decoder) throws {
                throw DecodingError.typeMismatch(
                    Int.self, .init(codingPath: [], debugDescription: "Expected to decode a prime"))
            }
        }
        let error = try #require(errorOf { try StreamDecoder().decode(Picky.self, from: .string("4")) })
        #expect(JSONDiagnostic(error).description.hasPrefix("Expected to decode a prime, found 4"))
    }

    @Test func partsForMatches() throws {
        let (folder, decoder) = (ScratchFolder(), StreamDecoder())
        let file = folder.file(#"{"rows":[{"v":1},{},{"v":2},{"v":3}]}"#.bytes)
        let parts = try decoder.parts(of: file, count: 3, matching: "rows[*].v")
        let values = try parts.flatMap {
            try decoder.matches(Int.self, from: .part($0, of: file), at: "rows[*].v").collect()
        }
        #expect(parts.count == 3 && values == [1, 2, 3])
        #expect(throws: JSONPathError.self) { try decoder.parts(of: file, count: 3, matching: "rows") }
    }
}
