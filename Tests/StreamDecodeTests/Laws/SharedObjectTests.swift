import Foundation
import StreamDecode
import Testing

private struct Settings: Deserializable, Codable, Equatable {
    enum CodingKeys: String, CodingKey {
        case limit = "max"
        case note, title
    }

    var limit: Int? = 5
    var note: String?
    var title = ""
}

@Suite struct DefaultedOptionalTests {
    @Test func aNilThatHasAnotherDefaultIsWrittenAsNull() throws {
        let text = try Settings(limit: nil).toJSONString()
        #expect(text == #"{"max":null,"title":""}"#)
        #expect(try Settings.deserialize(json: text) == Settings(limit: nil))
        #expect(try StreamEncoder().encode([Settings()]) == Data(#"[{"max":5,"title":""}]"#.utf8))
    }
}

#if MACROS
private class Element {
    var type = "element"
    var id = 0
}

@Mappable private final class Leaf: Element {
    var size = 0

    override init() { super.init() }
}

@Mappable(tag: "type") private enum Tree { case leaf(Leaf) }
@Mappable private struct Flat {
    let id: Int
    @From("") let leaf: Leaf
}
@Mappable private struct Nesting { let id: Int, leaf: Leaf }

@Mappable private struct Position: Equatable { @From("at.lat") var lat: Double? }
@Mappable private struct Place: Equatable {
    @From("at.name") var name = ""
    @From("") var position: Position?
}

@Mappable private struct Paging { @From("@odata.nextLink") let next: String? }
@Mappable private struct Page { @From("") let paging: Paging? }

@Mappable private struct Owner { let id: Int }
@Mappable private struct Document {
    let id: Int
    @From("") let owner: Owner?
}

@Mappable private struct Anything: RawRepresentable, Equatable { let rawValue: JSONValue }
@Mappable private struct Outermost: RawRepresentable, Equatable { let rawValue: Anything }
@Mappable private struct Stamped {
    let created = Date.now
    @From let version = 2 as Int
}

/// Models that read and write one object together.
@Suite struct SharedObjectTests {
    @Test func aKeyThatTheOuterModelReadsIsNotLost() throws {
        #expect(try Tree(JSONString: #"{"type":"leaf","size":1}"#).toJSONString() == #"{"size":1,"type":"leaf"}"#)
        #expect(try Flat(JSONString: #"{"id":1,"size":2}"#).leaf.size == 2)
        #expect(errorOf { try Flat(JSONString: #"{"id":1,"type":"a"}"#) } is DecodingError)
        #expect(errorOf { try Nesting(JSONString: #"{"id":1,"leaf":{"id":2}}"#) } is DecodingError)
    }

    @Test(arguments: [nil, 0.5, .some(nil)] as [Double??])
    func aFlattenedOptionalMayShareTheStartOfAPath(lat: Double??) throws {
        let place = Place(name: "a", position: lat.map(Position.init))
        #expect(try Place(JSONString: place.toJSONString()) == place)
    }

    @Test func aKeyThatIsTakenForAPathIsAnErrorInAFlattenedOptional() {
        #expect("\(errorOf { try Page(JSONString: #"{"@odata.nextLink":"x"}"#) } as Any)".contains("as a path"))
    }

    @Test func aNilThatWouldBeReadFromTheOuterModelsKeyIsRefused() {
        #expect(errorOf { try Document(id: 1, owner: nil).toJSONString() } is EncodingError)
    }

    @Test(arguments: [["rawValue": 1], ["a": 1], [:], 1] as [JSONValue])
    func aRawValueThatLooksLikeItsObjectReadsBack(value: JSONValue) throws {
        let data = try StreamEncoder().encode(Anything(rawValue: value))
        #expect(try StreamDecoder().decode(Anything.self, from: data).rawValue == value)
        let twice = Outermost(rawValue: Anything(rawValue: value))
        #expect(try StreamDecoder().decode(Outermost.self, from: StreamEncoder().encode(twice)) == twice)
    }

    @Test func theTimeIsNoConstant() throws {
        #expect(try Stamped().toJSONString() == #"{"version":2}"#)
    }
}
#endif
