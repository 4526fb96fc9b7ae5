import Foundation
import Testing

@testable import StreamDecode

private enum Colour: String, CaseDefaultable, CaseIterable {
    case red, other
    static let defaultCase = other
}

private struct Row: Decodable, Equatable {
    let price: Double
    let colour: Colour
    let sold: Date?
}

private struct Table: Decodable { let rows: [Row] }

@Suite struct DiagnosticTests {
    private static let good = #"{"price":1.5,"colour":"red"}"#
    /// A bad record, the path in it, the column and the message.
    private static let faults: [(String, String, Int, String)] = [
        (#"{"price":"12,50","colour":"red"}"#, ".price", 10, #"expected a number, found "12,50""#),
        (#"{"colour":"red"}"#, ".price", 1, "the key is missing"),
        (#"{"price":1,"colour":"teal"}"#, ".colour", 21, #"expected a case of Colour, found "teal""#),
        (
            #"{"price":1,"colour":"red","sold":"soon"}"#, ".sold", 34,
            #"Expected date string to be ISO8601-formatted, found "soon""#
        ),
        (#"{"price":null}"#, ".price", 10, "expected a number, found null"),
        (#"{"price":?}"#, ".price", 10, #"expected a value, at "?"#),
    ]

    private func diagnostic<Value>(_ body: () throws -> Value) -> JSONDiagnostic {
        JSONDiagnostic(errorOf(body) ?? Boom())
    }

    @Test(arguments: faults) func aFaultHasItsPlaceFromEverySourceAndCall(
        record: String, path: String, column: Int, message: String
    ) {
        let records = Array(repeating: Self.good, count: 41) + [record, Self.good]
        let (lines, table) = (
            "\n" + records.joined(separator: "\n"), "{\"rows\":[\n" + records.joined(separator: ",\n") + "]}"
        )
        let decoder = StreamDecoder().with { $0.dateDecodingStrategy = .iso8601 }
        func check(_ text: String, _ start: String, _ read: (StreamDecoder, JSONSource) throws -> Any) {
            for way in Way.all(text.bytes, decoder) {
                let found = diagnostic { try read(way.decoder, way.source()) }
                #expect(found.description.hasPrefix("\(start)[41]\(path): \(message)"), "\(way.name): \(found)")
                #expect(found.description.contains(" (line 43, column \(column))."), "\(way.name): \(found)")
                #expect(
                    found.byteOffset == text.split(separator: "\n", omittingEmptySubsequences: false).prefix(42)
                        .joined().utf8.count + 41 + column)
            }
        }
        check(table, "rows") { try $0.decode(Table.self, from: $1) }
        check(table, "rows") { try $0.elements(Row.self, from: $1, at: "rows").collect() }
        check(table, "rows") { try $0.parallelElements(Row.self, from: $1, at: "rows").collect() }
        check(lines, "") { try $0.lines(Row.self, from: $1).collect() }
        check(lines, "") { try $0.parallelLines(Row.self, from: $1).collect() }
    }

    @Test func theErrorKeepsItsCaseAndTheDiagnosticHasItsParts() throws {
        let decoder = StreamDecoder().with { $0.keyDecodingStrategy = .convertFromSnakeCase }
        struct Item: Decodable { let unitPrice: Int }
        let error = try #require(errorOf { try decoder.decode([Item].self, from: .string(#"[{"unit_price": "7"}]"#)) })
        #expect(Failure(error) == .typeMismatch("#0.unitPrice"))
        let found = JSONDiagnostic(error)
        #expect(found.path == "[0].unit_price")
        #expect([found.line, found.column, found.byteOffset] == [1, 17, 16])
        #expect([found.excerpt, found.hint] == [#""7""#, "Add .coerceTypes to leniency."])
        #expect(
            found.description
                == #"[0].unit_price: expected a number, found "7" (line 1, column 17). Add .coerceTypes to leniency."#)
        #expect(found.localizedDescription == found.description)
        #expect(JSONDiagnostic(found).description == found.description)
    }

    @Test func aMissingKeyDoesNotShowItsObject() {
        let found = diagnostic { try StreamDecoder().decode(Row.self, from: .string("{\n  \"colour\": \"red\"\n}")) }
        #expect(found.description == "price: the key is missing (line 1, column 1).")
    }

    private static let cures: [String: @Sendable (inout StreamDecoder) -> Void] = [
        "Add .coerceTypes to leniency.": { $0.leniency.insert(.coerceTypes) },
        "Add .useDefaultCases to leniency.": { $0.leniency.insert(.useDefaultCases) },
        "Set dateDecodingStrategy to .automatic.": { $0.dateDecodingStrategy = .automatic },
        ".automatic(order: .dayFirst).": { $0.dateDecodingStrategy = .automatic(order: .dayFirst) },
        "or .automatic(order: .monthFirst).": { $0.dateDecodingStrategy = .automatic(order: .monthFirst) },
        "Add .ignoreCase to keyRules if that is the one.": { $0.keyRules = [.ignoreCase] },
        #"Add .rename("pirce", to: "price") to keyRules if that is the one."#: {
            $0.keyRules = [.rename("pirce", to: "price")]
        },
        "Add .comments to syntax.": { $0.syntax.insert(.comments) },
        "Add .nonFiniteNumbers to syntax.": { $0.syntax.insert(.nonFiniteNumbers) },
        "set allowsJSON5.": { $0.allowsJSON5 = true },
        "add .replaceInvalidUnicode to leniency.": { $0.leniency.insert(.replaceInvalidUnicode) },
    ]

    @Test(arguments: [
        #"{"price":"12.5","colour":"red"}"#, #"{"price":{"$numberDouble":"1.5"},"colour":"red"}"#,
        #"{"price":1,"colour":"RED"}"#,
        #"{"price":1,"colour":"teal"}"#, #"{"price":1,"colour":"red","sold":"2021-03-04"}"#,
        #"{"price":1,"colour":"red","sold":"14/03/2021"}"#, #"{"price":1,"colour":"red","sold":"04/03/2021"}"#,
        #"{"price":1,"colour":"red","sold":{"_seconds":1,"_nanoseconds":0}}"#,
        #"{"Price":1,"colour":"red"}"#, #"{"pirce":1,"colour":"red"}"#, #"{"price":1,/**/"colour":"red"}"#,
        #"{"price":NaN,"colour":"red"}"#, #"{"price":1,"colour":'red'}"#, #"{price:1,"colour":"red"}"#,
    ])
    func eachHintMakesTheValueDecode(json: String) throws {
        let hint = try #require(diagnostic { try StreamDecoder().decode(Row.self, from: .string(json)) }.hint)
        let cure = try #require(Self.cures.first { hint.hasSuffix($0.key) }, "\(hint)").value
        #expect(errorOf { try StreamDecoder().with(cure).decode(Row.self, from: .string(json)) } == nil)
    }

    @Test func noSettingIsNamedThatWouldNotHelp() {
        struct Sealed: StrictlyDecoded { let v: Int }
        struct Around: Decodable {
            init(from decoder: any Decoder) throws { _ = try decoder.singleValueContainer().decode(Sealed.self) }
        }
        struct OwnDates: CustomizesDecoding {
            static let dateStrategy: DateStrategy? = .iso8601
            let v: Date
        }
        enum Level: Int, Decodable { case low }
        struct Deep: Mappable {
            init(map: Mapper) throws { let _: Int = try map.from("v.w") }
        }
        let cases: [(any Decodable.Type, String)] = [
            (Box<Double>.self, #""12,50""#), (Sealed.self, #""7""#), (Around.self, #""7""#),
            (OwnDates.self, #""4 Mar 2021""#),
            (Box<Level>.self, #""7""#), (Box<Date>.self, #""soon""#), (Box<Int>.self, "1/2"), (Box<Int>.self, "null"),
            (Deep.self, #""7""#),
        ]
        for (type, value) in cases {
            let found = diagnostic { try StreamDecoder().decode(type, from: .string(#"{"v":\#(value)}"#)) }
            #expect(found.hint == nil, "\(found)")
            #expect(found.line == 1, "\(found)")
        }
    }

    @Test func aModelsOwnErrorIsPlacedAndWhatItCaughtIsNot() async {
        struct Checked: Decodable {
            init(from decoder: any Decoder) throws {
                let container = try decoder.container(keyedBy: DynamicKey.self)
                _ = try? container.decode([Int].self, forKey: "a")
                throw DecodingError.dataCorruptedError(forKey: "b", in: container, debugDescription: "Too high.")
            }
        }
        for way in Way.all(#"[{"a":["x"], "b":99}]"#.bytes, StreamDecoder()) {
            let found = diagnostic { try way.decoder.decode([Checked].self, from: way.source()) }
            #expect(found.description == "[0].b: Too high, found 99 (line 1, column 18).", "\(way.name)")
        }
    }

    @Test func anyErrorHasADiagnostic() {
        let foreign = diagnostic { try JSONDecoder().decode([Box<Int>].self, from: Data(#"[{"v":"x"}]"#.utf8)) }
        #expect(foreign.path == "[0].v")
        #expect(foreign.line == nil)
        #expect(diagnostic { try JSONEncoder().encode([Double.nan]) }.path == "[0]")
        #expect(JSONDiagnostic(Boom()).description == "Boom().")
        #expect(
            diagnostic { try StreamDecoder().decode(Box<Int>.self, from: .object(["v": "x"])) }.description
                == #"v: expected a number, found "x"."#)
        #expect(
            diagnostic { try StreamDecoder().elements(Int.self, from: .string("{\n\"a\":{}}"), at: "a").collect() }.line
                == 2)
    }

    @Test func theLibrarysErrorsDescribeThemselvesOnce() throws {
        let syntax = try #require(errorOf { try StreamDecoder().decode([Double].self, from: .string("[NaN]")) })
        #expect("\(syntax)".components(separatedBy: "NaN and Infinity are not JSON").count == 2)
        let others = [
            syntax.syntax, errorOf { try JSONPath(parsing: "a[") },
            errorOf { try StreamDecoder().decode(Int.self, from: .file(URL(fileURLWithPath: "/no/such/file"))) },
        ]
        for error in others { #expect(try #require(error).localizedDescription == "\(error!)") }
    }

    @Test(arguments: ["\u{202E}", "\u{2028}", "\u{2066}", "\u{200F}", "\u{1B}"])
    func textFromTheInputIsEscaped(mark: String) throws {
        let text = mark == "\u{1B}" ? #"a\u001b"# : "a" + mark
        let documents = [#"{"\#(text)":"\#(text)"}"#, #"{"a":"\#(text)"}"#, #"{"a":\#(mark)}"#]
        var printed = documents.map { json in
            diagnostic { try StreamDecoder().decode([String: Colour].self, from: .string(json)) }.description
        }
        printed += try repairs(decoding: [String: Colour].self, documents[0], .lenient).map(\.description)
        printed.append(try StreamDecoder().decode(JSONValue.self, from: .string(documents[0])).description)
        #expect(printed.count == 5)
        for line in printed {
            #expect(!line.unicodeScalars.contains(mark.unicodeScalars.first!), "\(line)")
            #expect(line.contains(#"\u"#), "\(line)")
        }
    }

    @Test func aCaughtErrorKeepsNothingAlive() throws {
        final class Marker: Sendable {}
        struct Keeper: Decodable {
            let decoder: any Decoder
            init(from decoder: any Decoder) {
                self.decoder = decoder
                _ = try? Box<[Int]>(from: decoder)
            }
        }
        weak var marker: Marker?
        do {
            let held = Marker()
            marker = held
            let decoder = StreamDecoder().with { $0.userInfo[CodingUserInfoKey(rawValue: "marker")!] = held }
            let keeper = try decoder.decode(Keeper.self, from: .string(#"{"v":["x"]}"#))
            #expect((try? Box<[Int]>(from: keeper.decoder)) == nil)
        }
        #expect(marker == nil)
    }
}
