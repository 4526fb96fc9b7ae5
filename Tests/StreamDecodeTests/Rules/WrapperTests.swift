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
}
