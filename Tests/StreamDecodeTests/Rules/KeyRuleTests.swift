import Foundation
import StreamDecode
import Testing

@Suite struct KeyRuleTests {
    private struct User: Decodable, Equatable { let nickName: String? }

    private func ruled(_ rules: KeyRule..., snake: Bool = false) -> StreamDecoder {
        StreamDecoder().with {
            ($0.keyRules, $0.keyDecodingStrategy) = (rules, snake ? .convertFromSnakeCase : .useDefaultKeys)
        }
    }

    private enum AllKeys: Script {
        static func run(_ decoder: any Decoder, log: inout [String]) throws {
            log = try decoder.container(keyedBy: DynamicKey.self).allKeys.map(\.stringValue).sorted()
        }
    }

    @Test(arguments: [
        ("AB_CD", "abCd"), ("_1AB_", "_1AB_"), ("_1AB_2CD_ef_", "_1ab2CdEf_"), ("12AB_CD", "12abCd"), ("___", "___"),
        ("", ""),
        ("a__b", "aB"), ("é_à", "éÀ"), ("url_2x", "url2X"),
    ])
    func snakeCase(key: String, name: String) async {
        #expect(KeyRule.convertFromSnakeCase(key) == name)
        #expect(
            await likeFoundation(Scripted<AllKeys>.self, "{\"\(key)\":0}") {
                $0.keyDecodingStrategy = .convertFromSnakeCase
            }.value?.log == [name])
    }

    @Test func snakeCaseLeavesDictionariesAloneAndShowsInPaths() async {
        for json in [#"{"a_b":{"nick_name":"x","nickName":"y"}}"#, #"{"a_b":{"nick_name":1}}"#] {
            await likeFoundation([String: User].self, json) { $0.keyDecodingStrategy = .convertFromSnakeCase }
        }
    }

    @Test func aCustomStrategyGetsTheWholePathOncePerKey() throws {
        let json = #"{"V":[{"NICKNAME":"a"},{"NICKNAME":1}]}"#
        for way in Way.all(json.bytes, StreamDecoder()) {
            let calls = Recorder<String>()
            let decoder = way.decoder.with {
                $0.keyDecodingStrategy = .custom { path in
                    calls.add(path.map(\.stringValue).joined(separator: "/"))
                    return DynamicKey(path.count == 1 ? "v" : "nickName")
                }
            }
            #expect(
                Outcome { try decoder.decode(Box<[User]>.self, from: way.source()) }
                    == .failure(.typeMismatch("v.#1.nickName")))
            #expect(calls.all == ["V", "v/Index 0/NICKNAME", "v/Index 1/NICKNAME"], "\(way.name)")
        }
    }

    @Test func digitsAndCase() async {
        struct Model: Decodable, Equatable { let abCd, iata: Int }
        #expect(
            await everyWay(Model.self, #"{"12AB_CD":1,"IATA":2}"#, ruled(.dropLeadingDigits, .ignoreCase, snake: true))
                .value == Model(abCd: 1, iata: 2))
        #expect(
            await everyWay(Model.self, #"{"ABCD":1,"abCd":2,"Iata":3,"IATA":4}"#, ruled(.ignoreCase)).value
                == Model(abCd: 2, iata: 3))
    }

    @Test func aRenameSeesTheWrittenKeyAndIsFinal() async {
        #expect(
            await everyWay(
                Box<[User]>.self, #"{"v":[{"n_n":"a"}]}"#, ruled(.rename("n_n", to: "nickName"), snake: true)
            ).value?.v == [User(nickName: "a")])
        #expect(
            await everyWay(User.self, #"{"n":"a"}"#, ruled(.rename("n", to: "NICK_NAME"), .ignoreCase, snake: true))
                .value == User(nickName: nil))
    }

    @Test func aScopedRenameHoldsOnlyAtItsPath() async {
        struct Tree: Decodable, Equatable {
            let nickName, other: String?
            let next: [Tree]?
            var names: [String?] { [nickName] + (next ?? []).flatMap(\.names) }
        }
        let json = #"{"n":"a","two":[{"n":"b","two":[{"n":"c"}]},{"n":"d"}]}"#
        func names(at path: JSONPath) async -> [String?]? {
            let decoder = ruled(
                .rename("n", to: "other"), .rename("two", to: "next"), .rename("n", to: "nickName", at: path))
            let found = await fromEverySource(Tree.self, json, decoder)
            return found.value?.names
        }
        #expect(await names(at: .root) == ["a", nil, nil, nil])
        #expect(await names(at: "two") == [nil, "b", nil, "d"])
        #expect(await names(at: "two.two") == [nil, nil, "c", nil])
        #expect(await names(at: "two[1]") == [nil, nil, nil, "d"])
        let decoder = ruled(.rename("n", to: "nickName", at: "rows"))
        #expect(
            streamed(#"{"rows":[{"n":"a"}]}"#, decoder) { try $0.elements(User.self, from: $1, at: "rows") }.records
                == [User(nickName: "a")])
    }

    @Test(arguments: [
        (#"{"b":"b","a":"a","nickName":"own"}"#, "own"), (#"{"b":"b","a":"a"}"#, "a"),
        (#"{"nickName":null,"a":null,"b":"b"}"#, "b"),
        (#"{"a":null}"#, nil), (#"{"a":"first","a":"second"}"#, "first"),
    ])
    func severalKeysForOneProperty(json: String, expected: String?) async {
        #expect(
            await everyWay(User.self, json, ruled(.rename("a", to: "nickName"), .rename("b", to: "nickName"))).value
                == User(nickName: expected))
    }

    @Test func keysThatAreDataAreLeftAlone() async {
        let (decoder, json) = (ruled(.rename("1a", to: "b"), .dropLeadingDigits), #"{"1a":0,"2c":0}"#)
        #expect(await everyWay([String: Int].self, json, decoder).value == ["1a": 0, "2c": 0])
        #expect(await everyWay(Scripted<AllKeys>.self, json, decoder).value?.log == ["1a", "2c"])
        #expect(streamed(json, decoder) { try $0.entries(Int.self, from: $1) }.records.map(\.key) == ["1a", "2c"])
    }

    @Test func moreDistinctKeysThanTheCacheHolds() throws {
        struct Outer: Decodable { let inner: [User], lastOne: Int }
        let users = (0..<6000).map { #"{"key_\#($0)":0,"nick_name":"\#($0)"}"# }.joined(separator: ",")
        let outer = try ruled(snake: true).decode(Outer.self, from: .string(#"{"inner":[\#(users)],"last_one":1}"#))
        #expect(outer.lastOne == 1 && outer.inner.enumerated().allSatisfy { $1.nickName == "\($0)" })
    }

    @Test func oneKeyCanFillTwoProperties() async {
        struct Page: Decodable, Equatable { let name, title: String? }
        struct Titled: Decodable, Equatable { let title: Int }
        let decoder = StreamDecoder().with { $0.keyRules = [.rename("t", to: "name"), .rename("t", to: "title")] }
        #expect(await everyWay(Page.self, #"{"t":"x"}"#, decoder).value == Page(name: "x", title: "x"))
        #expect(await everyWay(Page.self, #"{"t":"x","title":"y"}"#, decoder).value == Page(name: "x", title: "y"))
        #expect(await everyWay(Titled.self, #"{"t":"x"}"#, decoder).failure == .typeMismatch("title"))
    }
}
