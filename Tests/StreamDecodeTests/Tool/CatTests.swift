import Foundation
import StreamDecode
import Testing

@testable import streambench

@Suite struct CatTests {
    private func cat(_ json: String, _ options: [String: String] = [:], named name: String = "in.json") throws -> Output
    {
        let folder = ScratchFolder()
        return try cat([folder.file(json.utf8, named: name)], options, in: folder)
    }

    private typealias Output = (lines: [String], failure: Failure?, notes: String)

    private func cat(_ files: [URL], _ options: [String: String] = [:], in folder: ScratchFolder) throws -> Output {
        let (output, printer) = (
            folder.file([]), try RecordPrinter(Arguments(operands: files.map(\.path), values: options))
        )
        var notes = ""
        let failure = errorOf { try printer.print(to: .file(output)) { notes += $0 } }.map { Failure($0) }
        return try withExtendedLifetime(folder) {
            (try String(contentsOf: output, encoding: .utf8).split(separator: "\n").map(String.init), failure, notes)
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
        #expect(try cat(json, ["--at": "rows", "--limit": "1"]).lines == [#"{"u":{"n":1}}"#])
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

    @Test(arguments: ["a.jsonl", "A.NDJSON", "a.jsonl.gz"]) func aFileNamedAsLinesIsLines(name: String) throws {
        for options in [[:], ["--lenient": ""]] {
            for record in [#"{"id":1,"rows":[{"a":1},{"a":2}]}"#, "[1,2]"] {
                #expect(try cat(record + "\n", options, named: name).lines == [record])
            }
            let found = try cat(#"{"rows":[1]}"#, options.merging(["--at": "rows"]) { $1 }, named: name)
            #expect(found.lines == ["[1]"] && found.notes.contains("(--matches)"))
        }
    }

    @Test(arguments: [2, 17]) func aLongLineIsOneRecord(megabytes: Int) throws {
        let text = String(repeating: "a", count: 100_000)
        let line = "[" + repeatElement("\"\(text)\"", count: megabytes * 10).joined(separator: ",") + ",1]"
        let found = try cat("\(line)\n[2]\n", ["--fields": "[\(megabytes * 10)]"])
        #expect(found.lines == [#"{"[\#(megabytes * 10)]":1}"#, "{}"] && found.notes.isEmpty)
    }

    #if LINKS_ZLIB
    @Test func aGuessThatStaysOpenIsSaidToBe() throws {
        let folder = ScratchFolder()
        let text = "[" + repeatElement("\"\(String(repeating: "a", count: 100_000))\",", count: 700).joined() + "1]"
        let found = try cat([folder.file(gzip(text.bytes))], ["--limit": "1"], in: folder)
        #expect(found.notes.contains("--lines or --values"))
    }
    #endif

    @Test func aWildcardThatMatchesArraysCanMeanEither() throws {
        let (json, path) = (#"{"s":{"a":{"c":[1,2]},"b":{"c":[3]}}}"#, ["--at": "s.*.c"])
        let (usual, elements) = try (cat(json, path), cat(json, path.merging(["--elements": ""]) { $1 }))
        #expect(usual.lines == ["[1,2]", "[3]"] && usual.notes.contains("(--matches)"))
        #expect(elements.lines == ["1", "2", "3"] && elements.notes.isEmpty)
        #expect(try cat(json, ["--at": "s.a.c", "--matches": ""]).lines == ["[1,2]"])
        #expect(try cat("\(json)\n\(json)", ["--at": "s.b.c", "--elements": ""]).lines == ["3", "3"])
    }

    @Test func theNoteNamesTheOtherArrays() throws {
        let notes = try cat(#"{"nodes":[{"a":[1]},{"a":[2]},{"a":[3]},{"a":[4]}],"graph":{"edges":[]},"tags":[1]}"#)
            .notes
        #expect(notes.contains("records at nodes. There are arrays at graph.edges, tags too."))
    }

    @Test func severalFilesFollowOneAnother() throws {
        let folder = ScratchFolder()
        let files = ["[1,2]", "[3]\n[4]", "x"].map { folder.file($0.utf8) }
        #expect(try cat(files, ["--limit": "3"], in: folder) == (["1", "2", "[3]"], nil, ""))
        let pages = [#"[{"a":1},{"a":2},{"a":3}]"#, "[]", "[4]"].map {
            folder.file(#"{"rows":\#($0),"next":"page"}"#.utf8)
        }
        #expect(try cat(pages, in: folder).lines.dropFirst(2) == [#"{"a":3}"#, "4"])
        #expect(try cat([pages[1]], in: folder).notes.contains("arrays at rows"))
    }

    @Test func otherSyntaxIsPrintedAsJSON() throws {
        #expect(try cat("[{a: 'b', c: 0x10}]", ["--json5": "", "--fields": "c,a"]).lines == [#"{"c":16,"a":"b"}"#])
        #expect(try cat(#"f({"a":1});"#, ["--surrounding-text": ""]).lines == [#"{"a":1}"#])
        let events = "data: {\"a\":1}\n\ndata: {}\n\ndata: {\"a\":\ndata: 2}\n\ndata: [DONE]\n\n"
        #expect(try cat(events, ["--sse": "", "--at": "a"]).lines == ["1", "2"])
        #expect(try cat(events, ["--sse": "", "--at": "b"]).failure == .keyNotFound("b"))
    }
}
