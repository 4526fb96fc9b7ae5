import Foundation
import StreamDecode
import Testing

private struct Page: Mappable, Equatable {
    let next: String?
    let app: String?

    init(map: Mapper) throws {
        (next, app) = (try map.from("@odata.nextLink"), try map.from("labels.app.kubernetes.io/name"))
    }
}

private struct Wrapping<Value: Decodable & Equatable>: Mappable, Equatable {
    let inner: Value?

    init(map: Mapper) throws { inner = try map.from("") }
}

private struct Tree: Mappable, Equatable {
    let children: [String: Tree]?

    init(map: Mapper) throws { children = try map.from("") }
}

private struct Sized<Unit> {
    var size = 3
}

extension Sized: Decodable, DeclaresDefaults where Unit: Equatable {
    enum CodingKeys: CodingKey { case size }
}

/// Law 2: what a model declares is honoured or refused.
@Suite struct DeclarationTests {
    @Test func aKeyThatLooksLikeAPathIsAnError() async throws {
        #expect(await everyWay(Page.self, #"{"@odata.nextLink":"x"}"#).failure == .dataCorrupted("@odata.nextLink"))
        #expect(
            await everyWay(Page.self, #"{"labels":{"app.kubernetes.io/name":"x"}}"#).failure
                == .dataCorrupted("labels.app.kubernetes.io/name"))
        let error = try #require(errorOf { try Page(JSONString: #"{"@odata.nextLink":"x"}"#) })
        #expect("\(JSONDiagnostic(error))".contains(#"["@odata.nextLink"]"#))
        #expect(
            await everyWay(Page.self, #"{"@odata.nextLink":"x"}"#, .lenient).repairs == [
                #"defaulted ["@odata.nextLink"]"#
            ])
        #expect(await everyWay(Page.self, #"{"@odata":{"nextLink":"a"},"@odata.nextLink":"b"}"#).value?.next == "a")
        #expect(await everyWay(Page.self, #"{"@odata.count":1}"#).value?.next == nil)
    }

    @Test func soItIsForEveryCallOfTheMapper() {
        struct Probe: Mappable {
            static let key = CodingUserInfoKey(rawValue: "call")!

            init(map: Mapper) throws {
                switch map.userInfo[Self.key] as? Int {
                case 0: _ = map.contains("a.b")
                case 1: _ = map.getValue(keyPath: "a.b")
                case 2: _ = try map.from("a.b", default: 0)
                case 3: _ = try map.from(anyOf: "c", "a.b") as Int?
                default: _ = try map.from("a[0]") as Int?
                }
            }
        }
        for call in 0...4 {
            let decoder = StreamDecoder().with { $0.userInfo[Probe.key] = call }
            #expect(
                "\(errorOf { try Probe(JSONString: #"{"a.b":1,"a[0]":1}"#, decoder: decoder) } as Any)".contains(
                    "one key"), "\(call)")
        }
    }

    @Test func itIsNoneIfTheModelReadsThatKeyToo() async {
        struct Later: Mappable, Equatable {
            let value: Int?
            init(map: Mapper) throws { value = try map.from("a.b") ?? map.from("a.b", keyPathIsNested: false) }
        }
        struct Either: Mappable, Equatable {
            let value: Int
            init(map: Mapper) throws { value = try map.from(anyOf: "a.b", #"["a.b"]"#) }
        }
        struct Rest: Mappable, Equatable {
            let value: Int?, rest: [String: Int]
            init(map: Mapper) throws { (value, rest) = (try map.from("a.b"), try map.from("")) }
        }
        #expect(await everyWay(Later.self, #"{"a.b":1}"#).value?.value == 1)
        #expect(await everyWay(Either.self, #"{"a.b":1}"#).value?.value == 1)
        #expect(await everyWay(Rest.self, #"{"a.b":1}"#).value?.rest == ["a.b": 1])
    }

    @Test func aMapperFindsAKeyAsTheFileSpellsItUnderSnakeCase() async throws {
        struct User: Mappable, Equatable {
            let values: [Int?]
            init(map: Mapper) throws {
                values = try ["user_id", "userId", "home_town.zip_code"].map { try map.from($0) }
            }
        }
        struct Plain: Decodable, Equatable {
            enum CodingKeys: String, CodingKey { case id = "user_id" }
            let id: Int?
        }
        let json = #"{"user_id":1,"home_town":{"zip_code":2}}"#
        let decoder = StreamDecoder().with { $0.keyDecodingStrategy = .convertFromSnakeCase }
        #expect(await everyWay(User.self, json, decoder).value?.values == [1, 1, 2])
        let foundation = JSONDecoder()
        foundation.keyDecodingStrategy = .convertFromSnakeCase
        #expect(try foundation.decode(User.self, from: Data(json.utf8)).values == [1, 1, 2])
        await likeFoundation(Plain.self, json) { $0.keyDecodingStrategy = .convertFromSnakeCase }
    }

    @Test func aFlattenedOptionalWithNoneOfItsKeysIsNil() async {
        struct Paging: Decodable, Equatable { let next: String? }
        #expect(await everyWay(Wrapping<Paging>.self, #"{"a":1}"#).value.map { $0.inner == nil } == true)
        #expect(await everyWay(Wrapping<Paging>.self, #"{"next":null}"#).value?.inner == Paging(next: nil))
    }

    @Test func lookingForItsKeysReadsNoValueTwice() throws {
        let json = String(repeating: #"{"a":"#, count: 40) + "{}" + String(repeating: "}", count: 40)
        #expect(try Tree(JSONString: json).children?.count == 1)
    }

    @Test func declaredDefaultsHoldWhereverTheKeysAreDeclared() throws {
        struct Original: Decodable {
            enum CodingKeys: CodingKey { case size }
            var size = 1
        }
        struct Aliasing: DeclaresDefaults {
            typealias CodingKeys = Original.CodingKeys
            var size = 2
        }
        #expect(try StreamDecoder.lenient.decode(Aliasing.self, from: .string("{}")).size == 2)
        #expect(try StreamDecoder.lenient.decode(Sized<Int>.self, from: .string("{}")).size == 3)
    }

    @Test func aFileGetsTheCompressionThatItsNameSays() throws {
        let folder = ScratchFolder()
        func start(ofFileNamed name: String) -> [UInt8]? {
            let url = folder.url.appendingPathComponent(name)
            guard (try? StreamEncoder().encode([1], to: .file(url))) != nil else { return nil }
            #expect((try? StreamDecoder().decode([Int].self, from: .file(url))) == [1])
            return (try? Data(contentsOf: url)).map { Array($0.prefix(2)) }
        }
        #if LINKS_ZLIB
        #expect(start(ofFileNamed: "a.json.gz") == [0x1F, 0x8B] && start(ofFileNamed: "B.GZ") == [0x1F, 0x8B])
        #else
        #expect(start(ofFileNamed: "a.json.gz") == nil)
        #endif
        #if LINKS_ZSTD
        #expect(start(ofFileNamed: "a.json.zst") == [0x28, 0xB5])
        #else
        #expect(start(ofFileNamed: "a.json.zst") == nil)
        #endif
        #expect(start(ofFileNamed: "a.gz.json") == "[1".bytes && start(ofFileNamed: "a.json.xz") == nil)
        let appending = JSONDestination.appending(to: folder.url.appendingPathComponent("log.gz"), at: 0)
        #expect(errorOf { try RecordWriter(to: appending) } is JSONIOError && !folder.names.contains("log.gz"))
    }
}
