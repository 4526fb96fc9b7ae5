import Foundation
import StreamDecode
import Testing

private class Animal: Deserializable, Encodable {
    var name = ""
    var nick: String?

    required init() {}
}

private final class Dog: Animal {
    var breed = ""

    required init() {
        super.init()
        nick = "Rex"
    }

    required init(from decoder: any Decoder) throws { try super.init(from: decoder) }
}

private final class Cat: Animal {
    var lives: Int?
}

private final class Fish: Animal {
    lazy var label = name
}

/// It has its own way in both directions, under another key than the property's name.
private final class Bird: Animal {
    var song: String?

    required init() { super.init() }

    required init(from decoder: any Decoder) throws {
        song = try decoder.container(keyedBy: DynamicKey.self).decodeIfPresent(String.self, forKey: "call")
        try super.init(from: decoder)
    }

    override func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: DynamicKey.self)
        try container.encodeIfPresent(song, forKey: "call")
        try super.encode(to: encoder)
    }
}

private class Layer: Mappable {
    let id: Int
    required init(map: Mapper) throws { id = try map.from("id") }
}

private final class TextLayer: Layer {
    var text = ""
}

#if MACROS
private class Entity {
    var createdBy = ""
}

@Mappable(keys: .snakeCase) private final class Invoice: Entity {
    var total = 0

    override init() { super.init() }
}

@Mappable private class Vehicle {
    var wheels = 0
}

@Mappable private final class Bike: Vehicle {
    @Unmapped var isSelected = false
}

private final class Truck: Vehicle {
    var load = 0
}
#endif

/// Swift makes no code for the properties that a subclass adds, and losing them must not go unnoticed.
@Suite struct SubclassTests {
    private func namesTheMacro(_ body: () throws -> Any) -> Bool { "\(errorOf(body) as Any)".contains("@Mappable") }

    @Test func aValueThatNothingReadsIsAnError() throws {
        for way in Way.all(#"[{"name":"a"},{"name":"b","lives":9}]"#.bytes, .lenient) {
            #expect(namesTheMacro { try way.decoder.decode([Cat].self, from: way.source()) }, "\(way.name)")
        }
        #expect(namesTheMacro { try Dog.deserialize(json: #"{"breed":"pug"}"#) })
        #expect(namesTheMacro { try TextLayer(JSONString: #"{"id":1,"text":"a"}"#) })
        #if MACROS
        #expect(namesTheMacro { try Invoice(JSONString: #"{"total":1,"created_by":"ada"}"#) })
        #expect(namesTheMacro { try Truck(JSONString: #"{"wheels":6,"load":1}"#) })
        #endif
    }

    @Test func withoutSuchAValueNothingIsLost() throws {
        #expect(try Cat.deserialize(json: #"{"name":"a","lives":null,"other":1}"#).name == "a")
        #expect(try Bird.deserialize(json: #"{"song":"x","call":"y"}"#).song == "y")
        #expect(try TextLayer(JSONString: #"{"id":1}"#).id == 1)
        #if MACROS
        #expect(try Invoice(JSONString: #"{"total":1}"#).total == 1)
        #expect(try !Bike(JSONString: #"{"isSelected":true}"#).isSelected)
        #endif
    }

    @Test func aPropertyThatNothingWritesIsAnError() throws {
        #expect(namesTheMacro { try Dog().toJSONString() })
        #expect(namesTheMacro { try StreamEncoder().encode(Cat()) })
        #expect(namesTheMacro { try ([Animal(), Cat()] as [Animal]).toJSONString() })
        #expect(try ([Fish(), Bird()] as [Animal]).toJSONString() == #"[{"name":""},{"name":""}]"#)
    }
}
