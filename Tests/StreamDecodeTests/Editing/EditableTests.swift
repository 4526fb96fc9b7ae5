import Foundation
import StreamDecode
import Testing

private struct User: Codable {
    var userName: String
    var age: Int?
    var joined: Date?
}

private struct Tweet: Codable { var user: User }
private struct Item: Codable, Hashable { var name: String }
private struct Keyed: Codable { var id: Int, name: String }

private struct Renamed: Codable, CustomizesDecoding {
    static let keyRules: [KeyRule] = [.rename("n", to: "name"), .rename("title", to: "name"), .rename("k", to: "kind")]

    var name: String
    var kind: String?
}

private struct Place: ReversibleMappable {
    var name: String?
    var city: String?
    var lat: Double?
    var count: Int
    var inner: Item?

    init(map: Mapper) throws {
        name = try map.from(anyOf: "name", "title", "meta.label")
        city = try map.from("address.city")
        lat = try map.from("at[1]")
        count = try map.from("count", default: 0)
        inner = try map.from("inner")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(name, to: "name")
        try map.write(city, to: "address.city")
        try map.write(lat, to: "at[1]")
        try map.write(count, to: "count")
        try map.write(inner, to: "inner")
    }
}

private struct Flag: Codable { var on: Bool }

private struct Identified: Codable {
    private enum CodingKeys: CodingKey { case id, name }

    let id = UUID()
    var name: String
}

private final class Counter: Codable { var count = 0 }

private struct Shouting: Codable, FinishesMapping {
    var name: String

    mutating func didFinishMapping() { name = name.uppercased() }
}

/// The text after a change, or "refused".
func edited<Value: Codable>(
    _ type: Value.Type, _ json: String, _ decoder: StreamDecoder = StreamDecoder(), change: (inout Value) -> Void
) throws -> String {
    var editable = try decoder.decode(Editable<Value>.self, from: .string(json))
    #expect(try StreamEncoder().encode(editable) == Data(json.utf8))
    change(&editable.value)
    do { return String(decoding: try StreamEncoder().encode(editable), as: UTF8.self) } catch is EncodingError {
        return "refused"
    }
}

struct EditableTests {
    @Test func onlyTheChangeIsWritten() throws {
        let json = #"{ "id":1.50, "user" : {"bio":null, "user\u004eame": "a", "age": 7.0},"x":"\/" }"#
        #expect(try edited(Tweet.self, json) { $0.user.userName = "é/" } == json.replacing(#""a""#, with: #""é/""#))
        #expect(try edited(Tweet.self, json) { $0.user.age = nil } == json.replacing(#", "age": 7.0"#, with: ""))
        #expect(try edited(User.self, #"{"age":null,"userName":""}"#) { $0.age = 1 } == #"{"age":1,"userName":""}"#)
        #expect(try edited(User.self, #"{"age":1,"userName":"","age":2}"#) { $0.age = nil } == #"{"userName":""}"#)
        #expect(try edited(Counter.self, #"{"count":1,"x":2}"#) { $0.count += 1 } == #"{"count":2,"x":2}"#)
    }

    @Test func aValueThatIsNewInEachReadingIsNoChange() throws {
        #expect(
            try edited([Identified].self, #"[{"name":"a"},{"name":"b","x":1}]"#) { $0[1].name = "c" }
                == #"[{"name":"a"},{"name":"c","x":1}]"#)
    }

    @Test func aNewKeyGoesLastAndLooksLikeTheOthers() throws {
        #expect(
            try edited(User.self, "{\n  \"userName\": \"\"\n}\n") { $0.age = 1 }
                == "{\n  \"userName\": \"\",\n  \"age\": 1\n}\n")
        #expect(try edited([String: Int].self, #"{"b": 1}"#) { $0["a"] = 2 } == #"{"b": 1, "a": 2}"#)
        #expect(try edited([String: Int].self, #"{"b":1,}"#) { $0 = [:] } == "{}")
    }

    @Test func commentsStay() throws {
        let json = "// Settings\n{\n  a: 1, // one, two\n  b: 0x2, /* three */\n  c: 3,\n}\n"
        let decoder = StreamDecoder().with { $0.allowsJSON5 = true }
        #expect(try edited([String: Int].self, json, decoder) { $0["c"] = 4 } == json.replacing("c: 3", with: "c: 4"))
        let shorter = try edited([String: Int].self, json, decoder) { ($0["a"], $0["b"]) = (nil, nil) }
        #expect(shorter.contains("// one, two\n") && shorter.contains("/* three */") && !shorter.contains("0x2"))
    }

    @Test(arguments: [3, 1 << 16]) func aFileKeepsTheTextAroundItsRoot(chunk: Int) throws {
        let (folder, json) = (ScratchFolder(), "\n[1, 2]\n\n")
        var editable = try StreamDecoder().shrunk(chunk: chunk).decode(
            Editable<[Int]>.self, from: .file(folder.file(json.utf8)))
        editable.value.append(3)
        #expect(
            StreamEncoder().text(editable) == "\n[1, 2, 3]\n\n" && StreamEncoder().text([editable]) == "[[1, 2, 3]]")
        #expect(try JSONEncoder().encode(editable) == Data("[1,2,3]".utf8))
    }

    @Test func aChangeGoesToTheKeyThatWasRead() throws {
        let snake = StreamDecoder().with { $0.keyDecodingStrategy = .convertFromSnakeCase }
        #expect(try edited(User.self, #"{"user_name":"a"}"#, snake) { $0.userName = "b" } == #"{"user_name":"b"}"#)
        #expect(try edited(User.self, #"{"userName":"a"}"#, snake) { $0.userName = "b" } == #"{"userName":"b"}"#)
        let loose = StreamDecoder().with { $0.keyRules = [.ignoreCase, .rename("years", to: "age")] }
        #expect(
            try edited(User.self, #"{"USERNAME":"a"}"#, loose) { $0 = User(userName: "b", age: 1) }
                == #"{"USERNAME":"b","years":1}"#)
        #expect(
            try edited(User.self, #"{"AGE":1,"userName":"","years":2}"#, loose) { $0.age = nil } == #"{"userName":""}"#)
        let scoped = StreamDecoder().with { $0.keyRules = [.rename("u", to: "userName", at: "user")] }
        #expect(
            try edited(Tweet.self, #"{"user":{"u":"a"}}"#, scoped) { $0.user.userName = "b" } == #"{"user":{"u":"b"}}"#)
        let custom = StreamDecoder().with {
            $0.keyDecodingStrategy = .custom { DynamicKey($0.last!.stringValue.lowercased()) }
        }
        #expect(try edited(Item.self, #"{"NAME":"a"}"#, custom) { $0.name = "b" } == #"{"NAME":"b"}"#)
        #expect(
            try edited(Renamed.self, #"{"title":"a"}"#) { ($0.name, $0.kind) = ("b", "c") } == #"{"title":"b","k":"c"}"#
        )
    }

    @Test func pathsAndAlternativesKeepTheirNeighbours() throws {
        let json = #"{"meta":{"label":"a","x":1},"address":{"city":"c","zip":2},"at":[1.0,2.0,3.0],"count":"7"}"#
        #expect(try edited(Place.self, json) { $0.name = "b" } == json.replacing(#""a""#, with: #""b""#))
        #expect(try edited(Place.self, json) { $0.lat = 5 } == json.replacing("2.0", with: "5"))
        #expect(
            try edited(Place.self, json) { ($0.name, $0.city, $0.lat) = (nil, nil, nil) }
                == #"{"meta":{"x":1},"address":{"zip":2},"at":[1.0,null,3.0],"count":"7"}"#)
        #expect(
            try edited(Place.self, #"{"address":{"zip":2},"at":[]}"#) { ($0.city, $0.lat, $0.count) = ("c", 1, 2) }
                == #"{"address":{"zip":2,"city":"c"},"at":[null,1],"count":2}"#)
        #expect(try edited(Place.self, #"{"name":"a","title":"b","x":1}"#) { $0.name = nil } == #"{"x":1}"#)
        #expect(
            try edited(Place.self, #"{"inner":"{\"name\":\"a\", \"x\":1}"}"#) { $0.inner?.name = "b" }
                == #"{"inner":"{\"name\":\"b\", \"x\":1}"}"#)
    }

    @Test func aDateIsWrittenForItsDecoder() throws {
        func change(_ text: String, _ strategy: DateStrategy, to date: Date?) throws -> String {
            let json = #"{"joined":\#(text),"userName":"a"}"#
            return try edited(User.self, json, StreamDecoder().with { $0.dateDecodingStrategy = strategy }) {
                ($0.joined, $0.userName) = (date ?? $0.joined, "b")
            }.replacing(#"{"joined":"#, with: "").replacing(#","userName":"b"}"#, with: "")
        }
        let date = Date(timeIntervalSince1970: 90)
        #expect(try change(#""2021-03-04T05:06:07+01:00""#, .iso8601, to: nil) == #""2021-03-04T05:06:07+01:00""#)
        #expect(try change(#""2021-03-04T05:06:07Z""#, .iso8601, to: date) == #""1970-01-01T00:01:30Z""#)
        #expect(
            try change(#""2021-03-04T05:06:07Z""#, .iso8601, to: Date(timeIntervalSinceReferenceDate: 8e8 + 1 / 7))
                .hasPrefix(#""2026"#))
        #expect(try change("1", .millisecondsSince1970, to: date) == "90000")
        #if FULL_FOUNDATION
        let formatter = DateFormatter()
        (formatter.dateFormat, formatter.timeZone) = ("yyyy", .gmt)
        #expect(try change(#""2021""#, .formatted(formatter), to: date) == "refused")
        #endif
        let odd = DateStrategy.custom { Date(timeIntervalSince1970: try [Double](from: $0)[0]) }
        #expect(try change("[1]", odd, to: nil) == "[1]" && change("[1]", odd, to: date) == "refused")
    }

    @Test func whatWouldBeReadAsAnotherValueIsRefused() throws {
        #expect(try edited(Shouting.self, #"{"name":"a"}"#) { $0.name = "b" } == "refused")
        #expect(try edited(Shouting.self, #"{"name":"a"}"#) { $0.name = "B" } == #"{"name":"B"}"#)
        #expect(try edited(JSONValue.self, "[1]") { $0[0] = .number(JSONNumber(Double.nan)) } == "refused")
        #expect(
            try edited(OrderedEntries<Int>.self, #"{"a":1,"b":2,"a":3}"#) { $0["a"] = 4 } == #"{"a":4,"b":2,"a":4}"#)
        #expect(
            try edited(OrderedEntries<Int>.self, #"{"a":1,"b":2}"#) { $0 = OrderedEntries($0.reversed()) } == "refused")
        #expect(errorOf { try JSONDecoder().decode(Editable<Int>.self, from: Data("1".utf8)) } is DecodingError)
    }

    @Test func linesAreEditedOneByOne() throws {
        let (folder, log) = (ScratchFolder(), RepairLog())
        let writer = try RecordWriter(to: .file(folder.file([], named: "out")), format: .lines)
        let decoder = StreamDecoder.lenient.with { $0.onRepair = log.record }
        try decoder.parallelLines(
            Editable<User>.self, from: .string(#"{"userName":1,"age":"7"}\#n{"age":[], "userName":"a"}\#n"#)
        ).forEach {
            var user = $0
            user.value.userName = "b"
            try writer.append(user)
        }
        try writer.finish()
        #expect(
            try Data(contentsOf: folder.url.appendingPathComponent("out"))
                == Data(#"{"userName":"b","age":"7"}\#n{"age":[], "userName":"b"}\#n"#.utf8))
        #expect(log.count == 3)
    }
}

struct EditedArrayTests {
    private let a = #"{"name":"a","x":1}"#, b = #"{"name":"b","x":2}"#, c = #"{"name":"c","x":3}"#
    private let z = #"{"name":"z"}"#

    @Test func anElementThatIsUnchangedKeepsItsText() throws {
        let json = "[\(a), \(b), \(c)]"
        #expect(try edited([Item].self, json) { $0.reverse() } == "[\(c), \(b), \(a)]")
        #expect(try edited([Item].self, json) { $0.removeFirst() } == "[\(b), \(c)]")
        #expect(try edited([Item].self, json) { $0.insert(Item(name: "z"), at: 0) } == "[\(z), \(a), \(b), \(c)]")
        #expect(try edited([Item].self, json) { $0[1].name = "a" } == json.replacing(#""b""#, with: #""a""#))
        #expect(try edited([Double].self, "[1.0,2.50,3e0]") { $0 = [3, 7, 2.5] } == "[3e0,7,2.50]")
    }

    @Test func aGuessThatCouldMoveKeysIsRefused() throws {
        #expect(try edited([Item].self, "[\(a),\(b)]") { $0 = [Item(name: "z")] } == "refused")
        #expect(try edited([Item].self, "[\(a),\(b)]") { $0 = [Item(name: "b"), Item(name: "z")] } == "refused")
        let twins = #"[{"name":"a","x":1},{"name":"a","x":2}]"#
        #expect(try edited([Item].self, twins) { $0.removeFirst() } == "refused")
        #expect(try edited([Item].self, twins) { $0.append(Item(name: "z")) } == twins.dropLast() + ",\(z)]")
        #expect(try edited([Item].self, #"[{"name":"a"},{"name":"b"}]"#) { $0 = [Item(name: "z")] } == "[\(z)]")
    }

    @Test func anIdTellsChangedElementsApart() throws {
        let json = #"[{"id":1,"name":"a","x":1},{"id":2,"name":"b","x":2}]"#
        #expect(
            try edited([Keyed].self, json) {
                $0 = [Keyed(id: 2, name: "B"), Keyed(id: 3, name: "c"), Keyed(id: 1, name: "A")]
            }
                == #"[{"id":2,"name":"B","x":2},{"id":3,"name":"c"},{"id":1,"name":"A","x":1}]"#)
        #expect(
            try edited([Keyed].self, json) { ($0[0].id, $0[1].id) = (2, 3) }
                == #"[{"id":2,"name":"a","x":1},{"id":3,"name":"b","x":2}]"#)
    }

    @Test func anotherElementDoesNotInheritKeys() throws {
        let json = #"[{"id":1,"name":"a","x":1},{"id":2,"name":"b","x":2}]"#
        #expect(try edited([Keyed].self, json) { $0[1] = Keyed(id: 3, name: "c") } == "refused")
        #expect(
            try edited([Keyed].self, json) { ($0[0].name, $0[1].name) = ("b", "c") }
                == json.replacing(#""b""#, with: #""c""#).replacing(#""a""#, with: #""b""#))
        #expect(
            try edited([[String: Bool]].self, #"[{"a":true},{"a":false}]"#) { $0.reverse() }
                == #"[{"a":false},{"a":true}]"#)
        #expect(try edited([Flag].self, #"[{"on":true,"x":1},{"on":false,"x":2}]"#) { $0.reverse() } == "refused")
    }

    @Test func aValueTakesItsKeysToAnotherPlace() throws {
        #expect(
            try edited([String: [Item]].self, #"{"p":[],"q":[\#(a),\#(b)]}"#) { $0["p"] = [$0["q"]!.removeLast()] }
                == #"{"p":[\#(b)],"q":[\#(a)]}"#)
        #expect(
            try edited([String: [Item]].self, #"{"q":[\#(a),\#(b)]}"#) { $0["p"] = [$0["q"]!.removeLast()] }
                == #"{"q":[\#(a)],"p":[\#(b)]}"#)
        #expect(
            try edited([String: Item].self, #"{"k":\#(a)}"#) { $0["m"] = $0.removeValue(forKey: "k") }
                == #"{"m":\#(a)}"#)
        #expect(
            try edited([String: Keyed].self, #"{"k":{"id":1,"name":"a","x":1}}"#) {
                $0 = ["m": Keyed(id: 1, name: "b")]
            } == "refused")
    }

    @Test func aSetKeepsItsOrder() throws {
        #expect(try edited(Set<Int>.self, #"["3","1","2","3"]"#, .lenient) { $0.remove(3) } == #"["1","2"]"#)
        #expect(try edited([Item: Int].self, "[\(b),1,\(a),2]") { $0[Item(name: "a")] = 9 } == "[\(b),1,\(a),9]")
        #expect(try edited(Set<Int>.self, "[3, 1.0, 2]") { $0.insert(0) } == "[3, 1.0, 2, 0]")
        #expect(try edited(Set<Item>.self, "[\(c),\(a),\(b)]") { $0.remove(Item(name: "a")) } == "[\(c),\(b)]")
    }

    @Test func anElementThatWasDroppedStays() throws {
        #expect(try edited([Int].self, #"["1",[],"2",{}]"#, .lenient) { $0[1] = 5 } == #"["1",[],5,{}]"#)
        #expect(try edited([Int].self, #"["1",[],"2"]"#, .lenient) { $0 = [2, 3] } == #"[[],"2",3]"#)
    }
}

struct SetterTests {
    private func raw(_ json: String) throws -> RawJSON { try StreamDecoder().decode(RawJSON.self, from: .string(json)) }

    @Test func rawTextChangesAtAPath() throws {
        var json = try raw(#"{"user": {"name": "a", "email": "e", "name": 1}, "n": [1.50, 2.0]}"#)
        try json.set("anonymous", at: "user.name")
        try json.set(Item(name: "b"), at: "item")
        #expect(try json.remove(at: "user.email") && json.remove(at: "n[0]") && !json.remove(at: "none.at.all"))
        let expected = try raw(
            #"{"user": {"name": "anonymous", "name": "anonymous"}, "n": [2.0], "item": {"name":"b"}}"#)
        #expect(json == expected)
        for path: JSONPath in ["a.b", "n[1]", "n.a", "n[*]", "["] {
            #expect(errorOf { try json.set(1, at: path) } != nil)
        }
        #expect(errorOf { try json.remove(at: .root) } is EncodingError && json == expected)
    }

    @Test func aValueChangesBySubscript() {
        var value: JSONValue = ["user": ["tags": ["a", "b"], "bio": .null], "n": 1]
        value["user"]?["tags"]?[0] = "x"
        value["user"]?["tags"]?[1] = nil
        value["user"]?["bio"]?["text"] = true
        value["n"] = nil
        for index in [-1, 1, .max] { value["user"]?["tags"]?[index] = 1 }
        value["none"]?["a"] = 1
        value[0] = 1
        #expect(value == ["user": ["tags": ["x"], "bio": ["text": true]]])
    }
}
