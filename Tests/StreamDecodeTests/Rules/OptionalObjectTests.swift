import Foundation
import StreamDecode
import Testing

private struct Promo: Decodable, Equatable {
    var code = ""
    var note: String?
}

private struct DeclaredPromo: DeclaresDefaults, Equatable { var code = "none" }
private struct Notes: Decodable, Equatable { let note: String? }

private struct MappedPromo: Mappable, Equatable {
    let code: String
    let size: Int
    init(map: Mapper) throws { (code, size) = try (map.from("code"), map.from("size")) }
}

private struct Offer<Value: Decodable & Equatable>: Decodable, Equatable { let promo: Value? }

private struct MappedOffer: Mappable, Equatable {
    let promos: [MappedPromo?]
    init(map: Mapper) throws {
        promos = try [map.from("promo"), map.from("in.promo"), map.from("promo", default: nil)]
    }
}

@Suite struct OptionalObjectTests {
    private let foreign = #"{"promo":{"x":1}}"#

    @Test(arguments: [Leniency.all, .fillMissing]) func anObjectWithNoneOfTheKeysIsNil(leniency: Leniency) async {
        let decoder = StreamDecoder.allowing(leniency)
        let found = await everyWay(Offer<Promo>.self, foreign, decoder)
        #expect(found.value == Offer(promo: nil))
        #expect(found.repairs == ["defaulted promo"])
        #expect(await everyWay([Promo?].self, #"[{"x":1},{"code":"a"}]"#, decoder).value == [nil, Promo(code: "a")])
        #expect(await everyWay(Offer<Raw<Promo>>.self, foreign, decoder).value == Offer(promo: nil))
        #expect(
            await everyWay(MappedOffer.self, #"{"promo":{"x":1},"in":\#(foreign)}"#, decoder).value?.promos == [
                nil, nil, nil,
            ])

        let many = "[" + String(repeating: #"{"promo":{}},"#, count: 4) + foreign + "]"
        let declared = await everyWay([Offer<DeclaredPromo>].self, many, decoder).value
        #expect(declared?.map(\.promo?.code) == ["none", "none", "none", "none", nil])
    }

    @Test func soIsOneInsideAString() async {
        #expect(await everyWay(Offer<Promo>.self, #"{"promo":"{\"x\":1}"}"#, .lenient).value == Offer(promo: nil))
        #expect(
            await everyWay(Offer<Promo>.self, #"{"promo":"{\"note\":\"n\"}"}"#, .lenient).value?.promo
                == Promo(note: "n"))
    }

    @Test func aModelThatFailsEarlyOrNeedsNoRuleIsNotJudged() async {
        struct Linked: Decodable, Equatable {
            let url: URL
            let code: String
        }
        struct Loose: Decodable, Equatable { @Lenient var code: String }
        #expect(
            await everyWay(Offer<Linked>.self, #"{"promo":{"code":"A"}}"#, .allowing(.fillMissing)).failure
                == .keyNotFound("promo.url"))
        for decoder in [StreamDecoder(), .lenient] {
            #expect(await everyWay(Offer<Loose>.self, foreign, decoder).value?.promo?.code == "")
        }
    }

    @Test func anyOtherKeepsItsDefaults() async {
        #expect(await everyWay(Offer<Promo>.self, #"{"promo":{}}"#, .lenient).value?.promo == Promo())
        let partial = await everyWay(Offer<Promo>.self, #"{"promo":{"x":1,"note":"n"}}"#, .lenient)
        #expect(partial.value?.promo == Promo(note: "n"))
        #expect(partial.repairs == ["defaulted promo.code"])
        #expect(await everyWay(Offer<MappedPromo>.self, #"{"promo":{"size":2}}"#, .lenient).value?.promo?.size == 2)
        #expect(await everyWay(Offer<Notes>.self, foreign, .lenient).value?.promo == Notes(note: nil))
        #expect(await everyWay(Box<Promo>.self, #"{"v":{"x":1}}"#, .lenient).value?.v == Promo())
    }

    @Test func aRecursiveModelIsNotBuiltAgainForEachLevel() throws {
        final class Link: Decodable {
            let name: String
            let next: Link?
            var depth: Int { 1 + (next?.depth ?? 0) }
        }
        let json = String(repeating: #"{"next":"#, count: 40) + "null" + String(repeating: "}", count: 40)
        #expect(try StreamDecoder.lenient.decode(Link.self, from: .string(json)).depth == 40)
    }
}
