import Foundation
import StreamDecode
import Testing

@testable import streambench

@Suite struct CatTests {
    private func cat(_ json: String, _ options: [String: String] = [:], limit: Int = .max) throws -> (
        lines: [String], failure: Failure?
    ) {
        let folder = ScratchFolder()
        let (input, output) = (folder.file(json.utf8), folder.url.appendingPathComponent("out"))
        let arguments = Arguments(operands: [input.path], values: options)
        let decoder = try StreamDecoder(arguments, progress: ProgressBar(), repairs: RepairLog())
        var call = try RecordCall(arguments)
        if call.kind == nil {
            try call.guess(from: UserFile(path: input.path), decoder: decoder, mayChoosePath: !arguments.has("--at"))
        }
        let printer = try RecordPrinter(call, decoder: decoder, fields: options["--fields"])
        let failure = Outcome { try printer.print(to: .file(output), limit: limit) }.failure
        return try withExtendedLifetime(folder) {
            (try String(contentsOf: output, encoding: .utf8).split(separator: "\n").map(String.init), failure)
        }
    }

    @Test(arguments: [
        (#"[1.50, {"a" : "\u00e9"}, null]"#, ["1.50", #"{"a" : "\u00e9"}"#, "null"]),
        ("[1,2]\n[3]\n", ["[1,2]", "[3]"]),
        ("{\n\"a\":1}{\"a\":2}", [#"{ "a":1}"#, #"{"a":2}"#]),
        (#"{"n":2,"rows":[{"a":1},{"a":2}]}"#, [#"{"a":1}"#, #"{"a":2}"#]),
        (#"{"1":{"a":1},"2":{"a":2}}"#, [#"{"key":"1","value":{"a":1}}"#, #"{"key":"2","value":{"a":2}}"#]),
        (#"{"a":1}"#, [#"{"a":1}"#]), ("7", ["7"]), ("[]", []),
    ])
    func theRecordsAreFoundAndPrintedAsWritten(json: String, expected: [String]) throws {
        let found = try cat(json)
        #expect(found.lines == expected && found.failure == nil)
    }

    @Test func theStartOfALargeFileIsEnough() throws {
        let rows = Array(repeating: #"{"text":"\#(String(repeating: "a", count: 1000))"}"#, count: 1200)
        #expect(try cat(#"{"meta":{"tags":[{"a":1}]},"rows":[\#(rows.joined(separator: ","))]}"#).lines == rows)
    }

    @Test func aPathLeadsToRecordsOrToValues() throws {
        let json = #"{"rows":[{"u":{"n":1}},{"u":{"n":2}}],"total":2}"#
        #expect(try cat(json, ["--at": "rows"], limit: 1).lines == [#"{"u":{"n":1}}"#])
        #expect(try cat(json, ["--at": "rows[*].u.n"]).lines == ["1", "2"])
        #expect(try cat(json, ["--at": "total"]).lines == ["2"])
        #expect(try cat(json, ["--at": "rows[1].u"]).lines == [#"{"n":2}"#])
        #expect(try cat("\(json)\n\(json)", ["--at": "total"]).lines == ["2", "2"])
        #expect(try cat(json, ["--at": "row"]).failure == .keyNotFound("row"))
    }

    @Test func aDictionaryAtAPathGivesItsMembers() throws {
        #expect(
            try cat(#"{"d":{"1":[{"a":1}],"2":[{"a":2}]}}"#, ["--at": "d"]).lines.last
                == #"{"key":"2","value":[{"a":2}]}"#)
    }

    @Test func aLongStringDoesNotHideTheRecords() throws {
        let rows = Array(repeating: #"{"a":1}"#, count: 200)
        #expect(
            try cat(
                #"{"blob":"\#(String(repeating: "a", count: 1_100_000))","rows":[\#(rows.joined(separator: ","))]}"#
            ).lines == rows)
    }

    @Test func leniencyPassesBrokenLinesAndDropsNoWholeValue() throws {
        #expect(try cat("x{}\n[1]\n[2]\n", ["--lenient": ""]).lines == ["[1]", "[2]"])
        #expect(try cat("[1]\n[2]\n[\n3]\n[4] [5]", ["--lenient": ""]).lines == ["[1]", "[2]", "[ 3]", "[4]", "[5]"])
    }

    @Test func fieldsArePickedAsWritten() throws {
        let json = #"[{"a":1.50,"b":{"c":null},"d":[7,8],"e,f":1},{"b":3,"d":[]},5]"#
        #expect(
            try cat(json, ["--fields": #"b.c,a,d[1],["e,f"]"#]).lines == [
                #"{"b.c":null,"a":1.50,"d[1]":8,"e,f":1}"#, "{}", "{}",
            ])
        #expect(throws: UsageError.self) { try cat(json, ["--fields": "d[*]"]) }
    }

    @Test func recordsBeforeAFaultArePrinted() throws {
        let found = try cat("[1,2,x]")
        #expect(found.lines == ["1", "2"] && found.failure == .syntax(.unexpectedCharacter))
        #expect(try cat("{\"a\":NaN}\n2\n{\"a\n3\n", ["--lenient": ""]).lines == [#"{"a":"NaN"}"#, "2", "3"])
    }
}
