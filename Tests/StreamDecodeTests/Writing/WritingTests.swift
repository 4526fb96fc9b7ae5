import Foundation
import StreamDecode
import Testing

private struct User: Deserializable, Encodable, Equatable {
    var name = "guest"
    var age = 0
    var seen: Date?
}

@Suite struct OneLineCallTests {
    @Test func deserializingIsLenientAndThrowsItsCause() throws {
        let expected = User(age: 18)
        #expect(try User.deserialize(json: #"{"age":"18"}"#) == expected)
        #expect(try User.deserialize(json: #"{"age":"18"}"#, decoder: .lenient.shrunk()) == expected)
        #expect(try User.deserialize(data: Data(#"{"age":18.5}"#.utf8)) == expected)
        #expect(try User.deserialize(dict: ["age": "18", "name": String?.none as Any]) == expected)
        #if FULL_FOUNDATION
        #expect(try User.deserialize(dict: ["age": "18", "name": NSNull()]) == expected)
        #endif
        #expect(try [User].deserialize(array: [["age": 18], 5]) == [expected])
        #expect(try [User].deserialize(json: #"[{"age":18}]"#) == [expected])
        #expect(errorOf { try User.deserialize(json: "{") }?.syntax?.kind == .truncated)
        #expect(
            Outcome { try User.deserialize(json: "{}", decoder: StreamDecoder()) } == .failure(.keyNotFound("name")))
    }

    @Test func writingBack() throws {
        struct Both: Mappable, Deserializable, Encodable {
            var n = 1
            init() {}
            init(map: Mapper) throws { n = try map.from("n") }
        }
        let user = User(name: "a/b", age: 3, seen: Date(timeIntervalSince1970: 1_614_834_367.25))
        #expect(try user.toJSONString() == #"{"age":3,"name":"a/b","seen":"2021-03-04T05:06:07.250Z"}"#)
        #expect(try user.toJSONString(prettyPrint: true).contains("\n"))
        #if FULL_FOUNDATION
        #expect(try user.toDictionary()["age"] as? Int == 3 && User.deserialize(dict: user.toDictionary()) == user)
        #expect(try [Both()].toJSONString() == #"[{"n":1}]"# && Both().toDictionary().count == 1)
        #endif
        #expect(throws: EncodingError.self) { try User(seen: Date(timeIntervalSince1970: 1e15)).toJSONString() }
    }

    @Test func everyDateReadsBackTheSame() throws {
        var random = SeededRandom(2001)
        let intervals = (0..<1500).map { _ in
            Double.random(in: -1...1, using: &random) * random.pick([10, 1e5, 1e9, 6e10])
        }
        for date in (intervals + [0, 0.9999999, -1, 86_399.9996]).map(Date.init(timeIntervalSinceReferenceDate:)) + [
            .distantPast, .distantFuture, Date(),
        ] {
            let back = try #require(try User.deserialize(json: User(seen: date).toJSONString()).seen)
            #expect(back.timeIntervalSinceReferenceDate == date.timeIntervalSinceReferenceDate)
        }
    }
}

@Suite struct RecordWriterTests {
    let folder = ScratchFolder()

    @Test(arguments: [0, 1, 4000]) func bothFormatsReadBack(count: Int) throws {
        let users = (0..<count).map { User(name: "line\n\($0)", age: $0) }
        var encoder = StreamEncoder()
        encoder.outputFormatting = .prettyPrinted
        for format in [RecordWriter.Format.array, .lines] {
            let file = folder.url.appendingPathComponent("\(format)")
            let writer = try RecordWriter(to: .file(file), format: format, encoder: encoder)
            for user in users { try writer.append(user) }
            #expect(!folder.names.contains("\(format)"))
            try writer.finish()
            let back =
                try format == .array
                ? JSONDecoder().decode([User].self, from: Data(contentsOf: file))
                : StreamDecoder().lines(User.self, from: .file(file)).collect()
            #expect(back == users && writer.count == count)
            #expect(throws: JSONIOError.self) { try writer.append(1) }
        }
        #expect(folder.names.sorted() == ["array", "lines"])
    }

    @Test func anAbandonedWriteLeavesTheFileAsItWas() throws {
        let file = folder.file("old".utf8, named: "out.json")
        try FileManager.default.setAttributes([.posixPermissions: 0o640], ofItemAtPath: file.path)
        func write(_ values: [Double]) throws {
            let writer = try RecordWriter(to: .file(file))
            for value in values {
                try writer.append(value)
                try writer.flush()
            }
            try writer.finish()
        }
        #expect(throws: EncodingError.self) { try write([1, .nan]) }
        #expect(try String(contentsOf: file, encoding: .utf8) == "old" && folder.names == ["out.json"])
        try write([1])
        #expect(try String(contentsOf: file, encoding: .utf8) == "[\n1\n]\n")
        #expect(try FileManager.default.attributesOfItem(atPath: file.path)[.posixPermissions] as? Int == 0o640)
    }

    #if FULL_FOUNDATION
    @Test func handlesAndStreams() throws {
        let (reader, pipe) = makePipe()
        let file = folder.url.appendingPathComponent("stream")
        for destination in [JSONDestination.fileHandle(pipe), .outputStream(OutputStream(url: file, append: false)!)] {
            let writer = try RecordWriter(to: destination, format: .lines)
            try writer.append([1])
            try writer.finish()
        }
        try pipe.close()
        #expect(try reader.readToEnd() == Data("[1]\n".utf8) && Data(contentsOf: file) == Data("[1]\n".utf8))
    }
    #endif

    @Test(.enabled(if: FileManager.default.fileExists(atPath: "/dev/full"))) func aFullDiskIsAnErrorFromThenOn() throws
    {
        let writer = try RecordWriter(to: .file(URL(fileURLWithPath: "/dev/full")))
        #expect((errorOf(writer.finish) as? JSONIOError)?.description.contains("No space left") == true)
        #expect((errorOf { try writer.append(1) } as? JSONIOError)?.kind == .unwritable)
    }

    private func lines(_ make: (JSONDestination) throws -> RecordWriter, _ body: (RecordWriter) throws -> Void) throws
        -> String
    {
        let file = folder.file([])
        let writer = try make(.file(file))
        try body(writer)
        try writer.finish()
        return try String(contentsOf: file, encoding: .utf8)
    }

    @Test func theDefaultEncoderFollowsTheModels() throws {
        struct Event: CustomizesDecoding, Encodable {
            static let keyRules: [KeyRule] = [.rename("at", to: "date")]
            static let dateStrategy: DateStrategy? = .secondsSince1970
            var date = Date(timeIntervalSince1970: 1.6e9)
        }
        struct Loose: Encodable {
            @Lenient var date = Date(timeIntervalSinceReferenceDate: 5)
            let values: [AnyModel]
        }
        let raw = try StreamDecoder().decode(RawJSON.self, from: .string("[2.0,\n3]"))
        let loose = Loose(values: [AnyModel(raw), AnyModel(JSONValue.number(2.0))])
        func both(_ writer: RecordWriter) throws {
            try writer.append(Event())
            try writer.append(loose)
        }
        #expect(
            try lines({ try RecordWriter(to: $0, format: .lines) }, both)
                == #"{"at":1600000000}\#n{"date":"2001-01-01T00:00:05.000Z","values":[[2.0, 3],2.0]}\#n"#)
    }

    @Test func theOneLineCallsKeepEveryDigit() throws {
        struct Numbers: Deserializable, Encodable, Equatable { var all: JSONValue = [] }
        let json = #"{"all":[1.50,2.0,1e400,0.1234567890123456789,7,0.\#(String(repeating: "3", count: 50))]}"#
        let numbers = try Numbers.deserialize(json: json)
        #expect(try numbers.toJSONString() == json)
        #if FULL_FOUNDATION
        #expect(try Numbers.deserialize(dict: numbers.toDictionary()) == numbers)
        #expect(try JSONValue(any: numbers.all.anyValue) == numbers.all)
        #expect(
            (numbers.all.anyValue as? [Any])?.map { "\(type(of: $0))" }
                == ["Double", "Double", "JSONNumber", "Decimal", "Int", "JSONNumber"])
        #endif
    }

    @Test func aRecordIsWrittenWholeOrNotAtAll() throws {
        let text = try lines({ try RecordWriter(to: $0, encoder: .init()) }) { writer in
            let large = [AnyModel](repeating: AnyModel(String(repeating: "x", count: 50_000)), count: 40)
            #expect(throws: Boom.self) { try writer.append(large + [AnyModel(Refused())]) }
            try writer.append(
                AnyModel { encoder in
                    try writer.append(1)
                    try [2].encode(to: encoder)
                })
        }
        #expect(text == "[\n1,\n[2]\n]\n")
    }

    @Test func aMissingFolderIsNamed() {
        let error =
            errorOf { try RecordWriter(to: .file(folder.url.appendingPathComponent("no/out.json"))) } as? JSONIOError
        #expect(error?.description.contains("no/out.json") == true)
    }
}
