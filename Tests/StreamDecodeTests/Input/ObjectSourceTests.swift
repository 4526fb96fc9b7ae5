import Foundation
import StreamDecode
import Testing

@Suite struct ObjectSourceTests {
    private struct Typed: Decodable, Equatable, Sendable {
        let when: [Date], link: URL, bytes: Data, price: Decimal
    }

    private struct MappedTyped: Mappable {
        let typed: Typed

        init(map: Mapper) throws {
            typed = try Typed(
                when: map.from("when"), link: map.from("link"), bytes: map.from("bytes"), price: map.from("price"))
        }
    }

    @Test func foundationValuesArriveWhateverTheStrategies() throws {
        let typed = Typed(
            when: [Date(timeIntervalSinceReferenceDate: 1 / 3)],
            link: URL(string: "b", relativeTo: URL(string: "http://a/"))!,
            bytes: Data([1, 2]), price: Decimal(string: "12345678901234567890.123456789")!)
        let object: [String: Any] = [
            "when": typed.when, "link": typed.link, "bytes": typed.bytes, "price": typed.price, "unread": Boom(),
            "nan": Double.nan, "set": Set([1]),
        ]
        let odd = StreamDecoder().with {
            ($0.dateDecodingStrategy, $0.dataDecodingStrategy) = (.iso8601, .deferredToData)
        }
        for decoder in [StreamDecoder(), .lenient, odd, odd.shrunk(threads: true)].flatMap(\.withEachParser) {
            let decoder = decoder.with { $0.onRepair = { Issue.record("\($0)") } }
            #expect(try decoder.decode(Typed.self, from: .object(object)) == typed)
            #expect(try MappedTyped(JSON: object, decoder: decoder).typed == typed)
            #expect(try decoder.elements(Typed.self, from: .object([object])).collect() == [typed])
            #expect(
                try decoder.parallelElements(Typed.self, from: .object([object, object])).collect() == [typed, typed])
        }
    }

    #if !FULL_FOUNDATION
    @Test func withoutFullFoundationItsNumbersAreRefusedAndNotMisread() {
        for number in [NSNumber(value: 1), NSNumber(value: 2.5), NSNumber(value: true)] {
            let error = errorOf { try StreamDecoder.lenient.decode(Box<Int>.self, from: .object(["v": number])) }
            #expect("\(error as Any)".contains("trait FullFoundation"))
        }
    }
    #endif

    @Test func anythingElseIsAnErrorOnceItIsRead() {
        let decoder = StreamDecoder.allowing([.coerceTypes, .replaceInvalidUnicode])
        for (value, text) in [
            (Boom(), "Boom at v is not JSON"), (URL(string: "a")!, "only as a URL"), (Double.nan, ".nonFiniteNumbers"),
        ] as [(Any, String)] {
            let source = JSONSource.object(["v": value])
            for type in [Box<String>.self, Box<Double>.self, Box<Date>.self, Box<[String]>.self, JSONValue.self]
                as [any Decodable.Type]
            {
                #expect("\(errorOf { try decoder.decode(type, from: source) } as Any)".contains(text), "\(type)")
            }
            #expect("\(errorOf { try decoder.events(from: source).collect() } as Any)".contains(text))
        }
        #expect(errorOf { try StreamDecoder().decode(Date.self, from: .string(#""\uDEAD0""#)) } != nil)
    }

    @Test func plainValuesBecomeAJSONValueAndThatAModel() throws {
        let value = try JSONValue(any: ["v": 1, "list": [true, nil, "a", Double.infinity] as [Any?]] as [String: Any])
        #expect(value == ["v": 1, "list": [true, .null, "a", .number(JSONNumber(Double.infinity))]])
        #expect(try value.decode(Box<Int>.self) == Box(v: 1))
        #expect(try value.decode(Box<String>.self, decoder: .lenient) == Box(v: "1"))
        #expect(Outcome { try value.decode(Box<String>.self) }.failure == .typeMismatch("v"))
        #expect(Outcome { try JSONValue(any: ["v": Date()]) }.failure == .dataCorrupted("v"))
    }

    @Test func oneLineCalls() throws {
        struct Place: Mappable, Equatable {
            let id: Int
            init(map: Mapper) throws { id = try map.id() }
        }
        struct User: Deserializable, Equatable { var age = 0 }
        #expect(try [Place](JSONString: #"[{"id":1}]"#) == [Place(JSONData: Data(#"{"id":"1"}"#.utf8))])
        #expect(try [Place](JSONData: Data(#"[{"id":2}]"#.utf8)).map(\.id) == [2])
        let json = #"{"data":{"user":{"age":"7"},"users":[{"age":7}]}}"#
        let data = Data(json.utf8)
        let dict: [String: Any] = ["data": ["user": ["age": "7"], "users": [["age": 7]]] as [String: Any]]
        let path: JSONPath = "data.user"
        let users = try [
            User.deserialize(json: json, at: path), User.deserialize(data: data, at: path),
            User.deserialize(dict: dict, at: path),
        ]
        let lists =
            try [User].deserialize(json: json, at: "data.users") + [User].deserialize(data: data, at: "data.users")
            + [User].deserialize(dict: dict, at: "data.users")
        #expect(users == Array(repeating: User(age: 7), count: 3) && lists == users)
    }
}
