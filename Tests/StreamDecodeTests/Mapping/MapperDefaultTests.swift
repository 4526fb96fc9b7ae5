import Foundation
import StreamDecode
import Testing

private struct Order: Mappable, Equatable {
    var items: [Int] = []
    var note: String? = "none"
    var size: Int? = nil
    var city = "nowhere"
    var count = 0
    var label: String? = "plain"

    init(_ change: (inout Order) -> Void = { _ in }) { change(&self) }

    init(map: Mapper) throws {
        items = try map.from("items", default: [])
        note = try map.from("note", default: "none")
        size = try map.from("size", default: nil)
        city = try map.from("to.city", default: "nowhere")
        // Without a type to go by, the default's is taken.
        let inferred = try map.from(anyOf: "count", "n", default: 0)
        count = inferred
        label = try map.from(anyOf: "label", "to.label", default: "plain")
    }
}

@Suite struct MapperDefaultTests {
    @Test func absenceAndNullGiveTheDefaultAndNoRepair() async {
        let nulls = #"{"items":null,"note":null,"size":null,"to":null,"count":null,"label":null}"#
        for decoder in [StreamDecoder(), .lenient] {
            let (absent, null) = (await everyWay(Order.self, "{}", decoder), await everyWay(Order.self, nulls, decoder))
            #expect(absent.value == Order())
            #expect(null.value == Order { ($0.note, $0.label) = (nil, nil) })
            #expect(absent.repairs + null.repairs == [])
        }
    }

    @Test func aValueThatIsThereIsReadWithConversions() async {
        let found = await everyWay(
            Order.self, #"{"items":[1],"note":5,"size":"2","to":{"city":"Oslo","label":"x"},"count":null,"n":3}"#)
        #expect(
            found.value
                == Order { ($0.items, $0.note, $0.size, $0.city, $0.count, $0.label) = ([1], "5", 2, "Oslo", 3, "x") })
        #expect(found.repairs == ["converted note", "converted size"])
    }

    @Test(arguments: [
        (#""items":[1,"x"]"#, "items.#1"), (#""note":[]"#, "note"), (#""size":"x""#, "size"), (#""to":7"#, "to"),
        (#""to":{"city":{}}"#, "to.city"), (#""n":"x""#, "n"), (#""label":[]"#, "label"),
    ])
    func oneThatCannotBeReadIsAnErrorUnlessDefaultsAreFilledIn(member: String, path: String) async {
        for decoder in [StreamDecoder(), .allowing(.fillMissing)] {
            #expect(await everyWay(Order.self, "{\(member)}", decoder).failure == .typeMismatch(path))
        }
        let filled = await everyWay(Order.self, "{\(member)}", .allowing(.fillDefaults))
        #expect(filled.value == Order())
        #expect(filled.repairs.first?.hasPrefix("defaulted") == true)
    }

    @Test func theDefaultIsMadeOnlyWhenItIsUsed() throws {
        struct Lazy: Mappable {
            let v: Int
            init(map: Mapper) throws { v = try map.from("v", default: { throw Boom() }()) }
        }
        #expect(try StreamDecoder().decode(Lazy.self, from: .string(#"{"v":1}"#)).v == 1)
        #expect(throws: Boom.self) { try StreamDecoder().decode(Lazy.self, from: .string("{}")) }
    }

    @Test func containsTellsNullFromAbsenceAndHidesNoKey() async {
        struct Probe: Mappable, Equatable {
            let found: [Bool]
            let contains: Int?
            init(map: Mapper) throws {
                found =
                    ["a", "b", "c.d", "c.e", "a.x"].map { map.contains($0) } + [
                        map.contains("c.d", keyPathIsNested: false)
                    ]
                contains = map.contains("contains") ? try map.from("contains") : nil
            }
        }
        struct Malformed: Mappable, Equatable {
            init(map: Mapper) { _ = map.contains("a[") }
        }
        let probe = await everyWay(Probe.self, #"{"a":null,"c":{"d":1},"contains":4}"#).value
        #expect(probe?.found == [true, false, true, false, false, false])
        #expect(probe?.contains == 4)
        #expect(await everyWay(Probe.self, "7").value?.found.contains(true) == false)
        #expect(await everyWay(Malformed.self, "{}").failure == .other("JSONPathError"))
    }
}
