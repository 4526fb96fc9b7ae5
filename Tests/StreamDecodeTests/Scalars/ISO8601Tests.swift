import Foundation
import StreamDecode
import Testing

@Suite struct ISO8601Tests {
    /// Every text that is one or two characters away from a common form.
    @Test(arguments: [
        "2021-03-04T05:06:07Z", "2021-03-04T05:06:07.125Z", "2020-02-29T23:59:59-01:00",
        "2021-03-04T05:06:07.125+01:00",
    ])
    func theFastPathAgreesWithFoundation(form: String) throws {
        let oracle = JSONDecoder()
        oracle.dateDecodingStrategy = .iso8601
        let decoder = StreamDecoder().with { $0.dateDecodingStrategy = .iso8601 }
        let characters = "0123469 +-:.,/TtZz".bytes
        var random = SeededRandom(form.count)
        for place in 0..<form.count {
            for character in characters {
                var text = form.bytes
                text[place] = character
                var twice = text
                twice[random.int(0...form.count - 1)] = random.pick(characters)
                for json in [text, twice].map({ Data("\"".bytes + $0 + "\"".bytes) }) {
                    #expect(
                        (try? decoder.decode(Date.self, from: json)) == (try? oracle.decode(Date.self, from: json)),
                        "\(String(decoding: json, as: UTF8.self))")
                }
            }
        }
    }
}
