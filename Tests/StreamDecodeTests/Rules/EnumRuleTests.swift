import Foundation
import StreamDecode
import Testing

private enum Status: String, CaseDefaultable, CaseIterable {
    case active, other
    case upper = "MB"
    case lower = "mb"
    static let defaultCase = other
}

private enum MappedStatus: String, Mappable, CaseIterable { case active }
private enum Unlisted: String, Decodable { case active }

@Suite struct EnumRuleTests {
    @Test func theOneCaseThatDiffersInLetterCaseIsAConversion() async {
        let found = await bothFronts(Status.self, #""ACTIVE""#, .allowing(.coerceTypes))
        #expect(found.value?.v == .active)
        #expect(found.repairs == ["converted v"])
        #expect(await bothFronts([Status].self, #"["Active","mb","Mb"]"#).value?.v == [.active, .lower, .other])
        #expect(await bothFronts(MappedStatus.self, #""ACTIVE""#, StreamDecoder()).repairs == ["converted v"])
        #expect(await everyWay(Status.self, #""ACTIVE""#).failure == .dataCorrupted(""))
        #expect(await bothFronts(Unlisted.self, #""ACTIVE""#, .allowing(.coerceTypes)).failure == .dataCorrupted("v"))
    }

    @Test func useDefaultCasesRepairsUnknownValuesAndNothingElse() async {
        let decoder = StreamDecoder.allowing(.useDefaultCases)
        let found = await bothFronts(Status.self, #""teal""#, decoder)
        #expect(found.value?.v == .other)
        #expect(found.repairs == ["defaulted v"])
        #expect(await everyWay(Box<Status?>.self, #"{"v":"teal"}"#, decoder).value?.v == .other)
        #expect(await everyWay([Status?].self, #"["teal",null]"#, decoder).value == [.other, nil])
        #expect(await everyWay(Box<Status>.self, "{}", decoder).failure == .keyNotFound("v"))
        #expect(await everyWay(Box<Status>.self, #"{"v":null}"#, decoder).failure == .valueNotFound("v"))
        #expect(await everyWay(Box<Status>.self, #"{"v":7}"#, decoder).failure == .typeMismatch("v"))
        #expect(await everyWay(Box<Int>.self, #"{"v":1.5}"#, decoder).failure == .dataCorrupted("v"))
        #expect(!Leniency.all.contains(.useDefaultCases))
    }
}
