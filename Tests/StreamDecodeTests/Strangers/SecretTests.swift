import Foundation
import StreamDecode
import Testing

private enum Role: String, ReversibleMappable { case admin, guest }

private struct Card: Decodable {
    let number: Int8
    let owner: String
    let expires: Date
    let photo: Data?
    let home: URL?
    let id: UUID?
}

private struct Account: Mappable {
    init(map: Mapper) throws {
        let _: String = try map.from("name")
        let _: Role = try map.from("role")
        let _: Date = try map.from("born")
        let _: [Card] = try map.from("cards")
        let _: [String: Int] = try map.from("limits")
        let _: Bool = try map.from("flags.active")
    }
}

/// The values of a good document, and where they go.
private let goodValues = [#""ann""#, #""admin""#, "1600000000", "7", #""bo""#, "5", #""AQ==""#, "3", "true", "null"]
private let paths: [JSONPath] = [
    "name", "role", "born", "cards[0].number", "cards[0].owner", "cards[0].expires", "cards[0].photo", "limits.day",
    "flags.active", "note",
]

private func document(_ v: [String], without key: String? = nil) -> String {
    let card = #"{"number":\#(v[3]),"owner":\#(v[4]), "expires":\#(v[5]),"photo":\#(v[6])}"#
    let members = [
        ("note", v[9]), ("name", v[0]), ("role", v[1]), ("born", v[2]), ("cards", "[\(card)]"),
        ("limits", #"{"day":\#(v[7])}"#), ("flags", #"{"active":\#(v[8])}"#),
    ]
    return "{" + members.filter { $0.0 != key }.map { #""\#($0)":\#($1)"# }.joined(separator: ",") + "}"
}

/// Every way in which a program could print an error.
private func printed(_ error: any Error) -> String {
    var text = "\(error) \(String(reflecting: error)) \(error.localizedDescription) \((error as NSError).userInfo)"
    dump(error, to: &text)
    guard let error = error as? DecodingError else { return text }
    switch error {
    case .typeMismatch(_, let context), .valueNotFound(_, let context), .keyNotFound(_, let context),
        .dataCorrupted(let context):
        dump(context, to: &text)
        return text + context.debugDescription + (context.underlyingError.map(printed) ?? "")
    @unknown default: return text
    }
}

struct SecretTests {
    private let decoders = [StreamDecoder(), .strict, .allowing(.coerceTypes)].flatMap(\.withEachParser)

    @Test func noErrorShowsAValueAndADiagnosticOnlyTheWrongOne() {
        let secrets = [
            #""hunter2""#, #""202103040506""#, "99999999999999999999999", "4242.4242", #"["hunter2"]"#,
            #"{"k":"hunter2"}"#,
        ]
        var (errors, quoted) = (0, 0)
        for seed in 0..<1500 {
            var random = SeededRandom(seed)
            let (secret, place, other) = (random.pick(secrets), random.int(0...9), random.int(0...9))
            let word = secret.filter { !#""[]{}:k"#.contains($0) }
            var values = goodValues
            if random.int(0...1) == 0 { values[other] = random.pick(["[]", "false", #""x""#, "1e999"]) }
            values[place] = secret
            let text = document(values, without: random.pick([nil, nil, "name", "cards", "note"]))
            guard let error = errorOf({ try random.pick(decoders).decode(Account.self, from: text.utf8) }) else {
                continue
            }
            let diagnostic = JSONDiagnostic(error)
            #expect(!printed(error).contains(word), "seed \(seed): \(error)")
            #expect(!printed(diagnostic.redacted).contains(word), "seed \(seed): \(diagnostic.redacted)")
            #expect(
                !printed(diagnostic).contains(word) || diagnostic.path == paths[place], "seed \(seed): \(diagnostic)")
            (errors, quoted) = (errors + 1, quoted + ("\(diagnostic)".contains(word) ? 1 : 0))
        }
        #expect(errors > 1000 && quoted > 150)
    }

    @Test func noSyntaxErrorShowsAValueNearIt() {
        var errors = 0
        for seed in 0..<3000 {
            var random = SeededRandom(seed)
            var values = goodValues
            let secret = random.pick([#""hunter2""#, #"" hunter2""#, #"["x","hunter2"]"#])
            values[random.int(0...9)] = secret
            var bytes = document(values).bytes
            let start = bytes.firstRange(of: "hunter2".utf8)!.lowerBound
            // Without its opening quote the secret is itself what is wrong.
            let places = bytes.indices.filter { abs($0 - start) < 25 && !(start - 2..<start + 7).contains($0) }
            let place = random.pick(places)
            switch random.int(0...2) {
            case 0: bytes.remove(at: place)
            case 1: bytes[place] = random.pick(#"{}[],:"\x?'/"#.bytes + [0x0A, 0xFF])
            default: bytes.removeLast(bytes.count - place)
            }
            let decoder = random.pick(decoders).shrunk(chunk: random.pick([3, 4096]), window: 4096)
            guard let error = errorOf({ try decoder.decode(JSONValue.self, from: bytes) }) else { continue }
            errors += 1
            #expect(
                !(printed(error) + printed(JSONDiagnostic(error))).contains("hu"),
                "seed \(seed): \(JSONDiagnostic(error))")
        }
        #expect(errors > 2000)
    }

    @Test func aRedactedDiagnosticKeepsThePlaceAndTheProblem() throws {
        enum Colour: String, Decodable { case red }
        func redacted(_ type: (some Decodable).Type, _ json: String) throws -> String {
            let diagnostic = JSONDiagnostic(try #require(errorOf { try StreamDecoder().decode(type, from: json.utf8) }))
            #expect(diagnostic.excerpt != nil && diagnostic.redacted.excerpt == nil && diagnostic.redacted.hint == nil)
            #expect("\(JSONDiagnostic(diagnostic.redacted))" == "\(diagnostic.redacted)")
            return "\(diagnostic.redacted)"
        }
        #expect(
            try redacted(Box<Int>.self, #"{"v":"7"}"#) == "v: expected a number, found a string (line 1, column 6).")
        #expect(
            try redacted([Colour].self, #"["No. Teal"]"#)
                == "[0]: expected a case of Colour, found a string (line 1, column 2).")
        #expect(try redacted([Int8].self, "[300]") == "[0]: The number does not fit in Int8 (line 1, column 2).")
        #expect(try redacted([Double].self, "[NaN]") == "[0]: NaN and Infinity are not JSON (line 1, column 2).")
        #expect(
            try redacted(
                Account.self, document(goodValues).replacingOccurrences(of: "1600000000", with: #""01/02/2003""#))
                == "born: The date is ambiguous: the day or the month could come first (line 1, column 49).")
    }
}
