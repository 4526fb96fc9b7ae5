#if MACROS
import Foundation
import Observation
import StreamDecode
import Testing

@Mappable private struct Address: Equatable {
    let city: String
    var zip: String?
}

@Mappable(keys: .snakeCase) private struct Place: Equatable {
    static let planet = "Earth"

    let placeID: Int
    @From("name", "title") let name: String
    @From("location.continent") let continent: String?
    @From(default: []) let tags: [String]
    @From("pop", default: 0) let population: Int
    var visits = 0
    @From("") let address: Address
    let note: String??
    @Unmapped var isSelected = false
    @Unmapped let version = 2

    var label: String { name }
}

private typealias MaybeCount = Int?

@Mappable private struct Optionals: Equatable {
    var plain: Int?
    var aliased: MaybeCount
    var limit: Int? = 10
    @From(default: "en") var language: String?
    var list: [Int?]?
}

@Mappable private struct Awkward: Equatable {
    var `default` = 0, map = 1
    var reader: Int = 2 {
        didSet { map = -1 }
    }
    var 名前 = ""
    @From(#"["a.b"]"#) var dotted = 3
    @From(#"["say \"hi\"/"]"#) var quoted = 4
    #if MACROS
    var present = 5
    #else
    var absent = 6
    #endif
    private var hidden = 7
    lazy var late = 8
}

@Mappable private struct Row: Equatable {
    @From("[2]") let price: Double
    @From("[0]") let time: Int
    @From("[1]") let symbol: String?
}

@Mappable private struct Scattered: Equatable {
    @From("a.x") let x: Int
    let b: Int
    @From("a.y") let y: Int
}

@Mappable private struct Visitor: Equatable {
    let name: String
    @From("") let address: Address?
}

@Mappable private struct Page<Item: Codable & Equatable>: Equatable {
    let items: [Item]
    let first: Item
}

private struct ReadOnlyRow: Decodable, Equatable { let id: Int }

@Mappable(writes: false) private struct Report: Equatable {
    let rows: [ReadOnlyRow]
    @From("rows") let raw: JSONValue
}

@Mappable private struct Empty: Equatable {}

private enum Cents: ReversibleValueTransform {
    static func value(from source: Int) -> Double { Double(source) / 100 }
    static func source(from value: Double) -> Int { Int(value * 100) }
}

@Mappable private struct Wrapped: Equatable {
    @Lenient var lat: Double?
    @Lenient var count: Int
    @Lenient var size = 5
    @From("p") @Transformed<Cents> var price: Double
    @Transformed<Cents?> var tip: Double?
    @From(default: 1.5) @Transformed<Cents> var fee: Double
}

@Mappable private struct Cat: Equatable {
    let id: Int
    let born: Date
}

extension Cat: CustomizesDecoding {
    static let keyRules: [KeyRule] = [.rename("cat_id", to: "id")]
    static let dateStrategy: DateStrategy? = .secondsSince1970
}

@Mappable private struct Strict: StrictlyDecoded, Equatable { let id: Int }

@Mappable private struct Doubling: FinishesMapping, Equatable {
    var id: Int

    mutating func didFinishMapping() { id *= 2 }
}

@Mappable private struct Timed: Codable, Equatable {
    let at: Date
    let score: Double
}

@Mappable private class Layer {
    let name: String
}

@Mappable private class ColorLayer: Layer {
    var color = "red"
}

private class DatedLayer: ColorLayer {
    let at: Date

    required init(map: Mapper) throws {
        map.dateStrategy = .millisecondsSince1970
        at = try map.from("at")
        try super.init(map: map)
    }

    override func write(to map: inout MapWriter) throws {
        try super.write(to: &map)
        map.dateStrategy = .millisecondsSince1970
        try map.write(at, to: "at")
    }
}

@Mappable private final class TopLayer: DatedLayer {
    let depth: Int
}

@Mappable private class Stamped { let at: Date }

private final class InMilliseconds: Stamped {
    required init(map: Mapper) throws {
        map.dateStrategy = .millisecondsSince1970
        try super.init(map: map)
    }

    override func write(to map: inout MapWriter) throws {
        map.dateStrategy = .millisecondsSince1970
        try super.write(to: &map)
    }
}

@Mappable private final class Clashing: Layer {
    @From("name") let title: String
}

@Mappable private class Settings {
    var volume = 3
    var theme: String?
}

@Mappable private final class MoreSettings: Settings {
    var speed = 1.0

    override init() { super.init() }
}

@Mappable private class Account: Settings { let id: Int }
@Mappable private final class Admin: Account { var level = 1 }
@Mappable(writes: false) private class ReadOnly { let id: Int }
@Mappable(writes: false) private final class MoreReadOnly: ReadOnly { let name: String }
@Mappable private final class Legacy: NSObject { var id = 0 }
@Mappable private final class Chain { var next: Chain? }

@available(macOS 14, *)
@Mappable @Observable private final class Form {
    var title = "untitled"
    @From("n") var count: Int
    let id: Int
    var note: String?
    @ObservationIgnored var cache = 0
    @Unmapped var isEditing = false
}

@available(macOS 14, *)
@MainActor @Observable @Mappable private final class Screen {
    var title = "untitled"
}

extension StreamEncoder {
    func json(_ value: some Encodable) throws -> String { String(decoding: try encode(value), as: UTF8.self) }
}

/// Reads a model, expects this text when it is written, from either encoder, and returns it.
@discardableResult
func roundTrip<Model: Codable>(
    _ type: Model.Type, _ json: String, writes expected: String? = nil,
    sourceLocation: SourceLocation = #_sourceLocation
) throws -> Model {
    let model = try StreamDecoder().decode(type, from: .string(json))
    #expect(try StreamEncoder().json(model) == expected ?? json, sourceLocation: sourceLocation)
    let foreign = try JSONEncoder().encode(JSONDecoder().decode(type, from: Data(json.utf8)))
    #expect(
        try StreamDecoder().decode(JSONValue.self, from: foreign)
            == StreamDecoder().decode(JSONValue.self, from: .string(expected ?? json)),
        sourceLocation: sourceLocation)
    return model
}

struct MacroModelTests {
    @Test func eachKindOfProperty() async throws {
        let json =
            #"{"title":"Kyoto","place_id":"7","location":{"continent":"Asia"},"city":"K","tags":null,"isSelected":true,"version":9}"#
        let found = await everyWay(Place.self, json)
        #expect(
            found.value
                == Place(
                    placeID: 7, name: "Kyoto", continent: "Asia", tags: [], population: 0, address: Address(city: "K"),
                    note: nil))
        #expect(found.repairs == ["converted place_id"])
        try roundTrip(
            Place.self, json,
            writes:
                #"{"place_id":7,"name":"Kyoto","location":{"continent":"Asia"},"tags":[],"pop":0,"visits":0,"city":"K"}"#
        )
    }

    @Test(arguments: [("", String??.none), (#","note":null"#, .some(nil)), (#","note":"a""#, "a")])
    func nullIsApartFromAbsent(member: String, note: String??) async throws {
        let json = #"{"place_id":1,"name":"a","tags":["x"],"pop":2,"visits":3,"city":"b"\#(member)}"#
        #expect(try roundTrip(Place.self, json).note == note)
        #expect(await everyWay(Place.self, json).value?.note == .some(note))
    }

    @Test func aNilIsLeftOutOnlyWhereItReadsBack() throws {
        #expect(
            try roundTrip(Optionals.self, "{}", writes: #"{"limit":10,"language":"en"}"#)
                == Optionals(aliased: nil, language: "en"))
        let nils = try roundTrip(
            Optionals.self, #"{"plain":null,"limit":null,"language":null}"#, writes: #"{"limit":null,"language":null}"#)
        #expect(nils == Optionals(aliased: nil, limit: nil, language: nil))
    }

    @Test(arguments: [
        ("plain", #""x""#, "plain"), ("aliased", "[]", "aliased"), ("limit", "{}", "limit"),
        ("list", #"[1,"x"]"#, "list.#1"),
    ])
    func anUnreadableOptionalIsAnError(key: String, value: String, path: String) async {
        #expect(await everyWay(Optionals.self, #"{"\#(key)":\#(value)}"#).failure == .typeMismatch(path))
        #expect(await everyWay(Optionals.self, #"{"\#(key)":\#(value)}"#, .lenient).repairs.count == 1)
    }

    @Test func aListMayHoldAnyKindOfElement() async {
        let json = #"[{"city":"a"},{"\u0063ity":"b"},{},"{\"city\":\"c\"}",7,{"zip":"1","city":"d"}]"#
        let found = await everyWay([Address].self, json, .allowing(.skipInvalidElements))
        #expect(found.value?.map(\.city) == ["a", "b", "d"])
        #expect(await everyWay([Address].self, json).failure == .keyNotFound("#2.city"))
    }

    @Test func aMissingKeyNamesTheNearest() async {
        #expect(await everyWay(Address.self, #"{"City":"a"}"#).failure == .keyNotFound("city"))
        #expect(
            "\(errorOf { try Address(JSONString: #"{"City":"a"}"#) }.map(JSONDiagnostic.init)!)".contains("\"City\""))
        #expect(await everyWay(Optionals.self, "3").failure == .typeMismatch(""))
    }

    @Test func awkwardNamesAndDeclarations() throws {
        let json = #"{"default":10,"map":11,"reader":12,"名前":"x","a.b":13,"say \"hi\"\/":14,"present":15,"hidden":17}"#
        #expect(try roundTrip(Awkward.self, json).map == 11)
        try roundTrip(Empty.self, #"{"a":1}"#, writes: "{}")
    }

    @Test func pathsAreWrittenInAnOrderThatWorks() throws {
        #expect(try roundTrip(Row.self, "[17,null,1.5]") == Row(price: 1.5, time: 17, symbol: nil))
        try roundTrip(Scattered.self, #"{"a":{"x":1,"y":3},"b":2}"#)
    }

    @Test func aFlattenedOptionalIsNilWithoutItsKeys() async throws {
        #expect(try roundTrip(Visitor.self, #"{"name":"a"}"#).address == nil)
        #expect(try roundTrip(Visitor.self, #"{"name":"a","city":"b"}"#).address == Address(city: "b"))
        #expect(await everyWay(Visitor.self, #"{"name":"a"}"#).repairs == [])
        #expect(await everyWay(Visitor.self, #"{"name":"a","zip":"1"}"#).failure == .keyNotFound("city"))
        #expect(await everyWay(Visitor.self, #"{"name":"a","city":[]}"#).failure == .typeMismatch("city"))
    }

    @Test func genericAndReadOnlyModels() async throws {
        try roundTrip(Page<Address>.self, #"{"items":[{"city":"a"}],"first":{"city":"b","zip":"1"}}"#)
        #expect(await everyWay(Page<Int?>.self, #"{"items":[null]}"#).value == Page(items: [nil], first: nil))
        #expect(
            await everyWay(Report.self, #"{"rows":[{"id":1}]}"#).value
                == Report(rows: [ReadOnlyRow(id: 1)], raw: [["id": 1]]))
        #expect(try MoreReadOnly(JSONString: #"{"id":1,"name":"a"}"#).id == 1)
        #expect(!(Report.self is any Encodable.Type))
    }

    @Test func theLibrarysWrappers() throws {
        let model = try roundTrip(
            Wrapped.self, #"{"lat":"?","size":[],"p":"250"}"#, writes: #"{"count":0,"size":5,"p":250,"fee":150}"#)
        #expect(model.lat == nil && model.price == 2.5 && model.tip == nil && model.fee == 1.5)
        #expect(try roundTrip(Wrapped.self, #"{"lat":1,"count":2,"size":3,"p":4,"tip":50,"fee":25}"#).tip == 0.5)
    }

    @Test func theLibrarysProtocols() async throws {
        #expect(
            try roundTrip([Cat].self, #"[{"cat_id":1,"born":5}]"#) == [Cat(id: 1, born: Date(timeIntervalSince1970: 5))]
        )
        #expect(await everyWay([Strict].self, #"[{"id":"1"}]"#).failure == .typeMismatch("#0.id"))
        #expect(await everyWay([Doubling].self, #"[{"id":2}]"#).value == [Doubling(id: 4)])
    }

    @Test func declaringCodableChangesNothing() throws {
        try roundTrip(
            Timed.self, #"{"at":"2021-03-04T05:06:07Z","score":"1"}"#,
            writes: #"{"at":"2021-03-04T05:06:07.000Z","score":1}"#)
    }

    @Test func anErrorInWritingHasItsPath() throws {
        let error = errorOf {
            try StreamEncoder().encode([
                "k": Page(items: [Timed(at: .now, score: .nan)], first: Timed(at: .now, score: 0))
            ])
        }
        guard case .invalidValue(_, let context) = error as? EncodingError else { throw Boom() }
        #expect(context.codingPath.map(\.stringValue) == ["k", "items", "Index 0", "score"])
    }

    @Test func aCycleIsAnError() {
        let chain = Chain()
        chain.next = chain
        #expect(errorOf { try StreamEncoder().encode(chain) } is EncodingError)
        chain.next = nil
    }

    @Test func generatedAndHandWrittenClassesInheritFromEachOther() throws {
        let top = try roundTrip(TopLayer.self, #"{"name":"a","color":"blue","at":5000,"depth":2}"#)
        #expect(top.name == "a" && top.color == "blue" && top.at.timeIntervalSince1970 == 5 && top.depth == 2)
        #expect(try StreamEncoder().json([top as Layer]) == #"[{"name":"a","color":"blue","at":5000,"depth":2}]"#)
        #expect(try roundTrip(InMilliseconds.self, #"{"at":5000}"#).at.timeIntervalSince1970 == 5)
        let clashing = try Clashing(JSONString: #"{"name":"a"}"#)
        #expect(clashing.title == "a" && clashing.name == "a")
        #expect(errorOf { try StreamEncoder().encode(clashing) } is EncodingError)
    }

    @Test func aClassKeepsItsEmptyInitialiser() throws {
        #expect(try StreamEncoder().json([Settings(), MoreSettings()]) == #"[{"volume":3},{"volume":3,"speed":1}]"#)
        #expect(Legacy().id == 0)
        try roundTrip(Admin.self, #"{"volume":1,"id":2,"level":3}"#)
    }

    @available(macOS 14, *)
    @Test func anObservableClassReadsItsInput() throws {
        let form = try roundTrip(Form.self, #"{"title":"a","n":1,"id":2,"note":"b","cache":3}"#)
        let changes = Recorder<Bool>()
        withObservationTracking {
            #expect(form.title == "a")
        } onChange: {
            changes.add(true)
        }
        form.title = "b"
        #expect(changes.all == [true])
        #expect(try Form(JSONString: #"{"n":1,"id":2}"#).title == "untitled")
    }

    @available(macOS 14, *)
    @MainActor @Test func aClassOfTheMainActor() throws {
        #expect(try roundTrip(Screen.self, #"{"title":"a"}"#).title == "a")
    }
}
#endif
