import Foundation
import StreamDecode
import Testing

private enum Colour: String, CaseDefaultable {
    case red, unknown

    static let defaultCase = unknown
}

struct WrapperTests {
    private func expectNoChange<Value: Decodable & Equatable>(
        _ type: Value.Type, _ json: String, gives expected: Value, sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        let decoder = StreamDecoder.lenient
        let (property, element) = (json.isEmpty ? "{}" : #"{"v":\#(json)}"#, "[\(json)]")
        func check<Wrapper: Decodable & Equatable>(_ unwrap: (Wrapper) -> Value) throws {
            #expect(
                unwrap(try decoder.decode(Box<Wrapper>.self, from: .string(property)).v) == expected,
                sourceLocation: sourceLocation)
            #expect(
                try repairs(decoding: Box<Wrapper>.self, property, decoder).map { [$0.expected, $0.action] }
                    == repairs(decoding: Box<Value>.self, property, decoder).map { [$0.expected, $0.action] },
                sourceLocation: sourceLocation)
            #expect(
                try decoder.decode([Wrapper].self, from: .string(element)).map(unwrap)
                    == decoder.decode([Value].self, from: .string(element)), sourceLocation: sourceLocation)
            #expect(
                try repairs(decoding: [Wrapper].self, element, decoder)
                    == repairs(decoding: [Value].self, element, decoder), sourceLocation: sourceLocation)
        }
        try check { (raw: Raw<Value>) in raw.value }
        try check { (located: Located<Value>) in located.value }
    }

    @Test func aWrappedValueClimbsTheSameLadder() throws {
        try expectNoChange(Int.self, #""7""#, gives: 7)
        try expectNoChange(Int.self, #"{"$numberInt":"7"}"#, gives: 7)
        try expectNoChange([Int].self, #"{"0":7}"#, gives: [7])
        try expectNoChange([Int].self, "7", gives: [7])
        try expectNoChange(Int?.self, #""x""#, gives: nil)
        try expectNoChange(Colour.self, #""teal""#, gives: .unknown)
        try expectNoChange(Colour?.self, #""teal""#, gives: nil)
        try expectNoChange(Int.self, #""x""#, gives: 0)
        try expectNoChange(Int.self, "", gives: 0)
    }

    @Test func rawKeepsTheTextThatWasMadeUpFor() throws {
        let found = try StreamDecoder.lenient.decode([Raw<Colour>].self, from: .string(#"["teal",{"$oid":"red"}]"#))
        #expect(found.map(\.value) == [.unknown, .red])
        #expect(found.map { String(decoding: $0.json.data, as: UTF8.self) } == [#""teal""#, #"{"$oid":"red"}"#])
    }

    private struct Pair: Decodable, Equatable {
        let v: Int
        let colour: Colour?
    }

    private func randomValue(_ random: inout SeededRandom, depth: Int = 0) -> String {
        let children = depth > 1 ? [] : (0..<random.int(0...2)).map { _ in randomValue(&random, depth: depth + 1) }
        switch random.int(0...4) {
        case 0: return "[\(children.joined(separator: ","))]"
        case 1, 2:
            return
                "{\(children.map { "\"\(random.pick(["v", "colour", "0", "x", "$oid"]))\":\($0)" }.joined(separator: ","))}"
        default:
            return random.pick([
                "7", "1.5", #""7""#, #""red""#, #""teal""#, #""""#, "null", "false", #""{\"v\":1}""#, #""[1]""#,
            ])
        }
    }

    /// The records, the repairs and the error.
    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    private func trace<Record: Decodable, Value>(
        _ values: [String], _ decoder: StreamDecoder, _ unwrap: (Record) -> Value
    ) -> [String] {
        let log = Recorder<Repair>()
        let decoder = decoder.with { $0.onRepair = log.add }
        let (array, owners) = (
            "[\(values.joined(separator: ","))]", "[\(values.map { "{\"v\":\($0)}" }.joined(separator: ","))]"
        )
        let calls: [() throws -> [Record]] = [
            { try decoder.decode([Record].self, from: .string(array)) },
            { try decoder.elements(Record.self, from: .string(array)).collect() },
            { try decoder.lines(Record.self, from: .string(values.joined(separator: "\n"))).collect() },
            { try decoder.elements(Record.self, from: .string(owners), at: "[*].v").collect() },
            { try decoder.matches(Record.self, from: .string(owners), at: "[*].v[*]").collect() },
            { try decoder.decode([Owner<Record>].self, from: .string(owners)).map(\.v) },
        ]
        let outcomes = calls.map { call in "\(Outcome { try call().map { "\(unwrap($0))" } })" }
        return outcomes + log.all.map { "\($0.kind) \($0.path) \($0.action)" }
    }

    private struct Owner<Value: Decodable>: Decodable { let v: Value }

    @Test(arguments: 0..<150) func aWrapperChangesNoRecordValueOrRepair(seed: Int) {
        var random = SeededRandom(seed)
        let values = (0..<4).map { _ in randomValue(&random) }
        let decoder = StreamDecoder.allowing(seed % 2 == 0 ? .all : Leniency(rawValue: random.int(0...127)))
        func check<Value: Decodable>(_ type: Value.Type) {
            let plain = trace(values, decoder) { (value: Value) in value }
            #expect(trace(values, decoder) { (raw: Raw<Value>) in raw.value } == plain, "Raw<\(type)> of \(values)")
            #expect(
                trace(values, decoder) { (located: Located<Value>) in located.value } == plain,
                "Located<\(type)> of \(values)")
        }
        let types: [any Decodable.Type] = [
            Int.self, Int?.self, Colour.self, Colour?.self, [Int].self, Pair.self, Pair?.self, [Pair].self,
        ]
        for type in types { check(type) }
    }
}
