import Foundation
import StreamDecode
import Testing

@Suite struct EmbeddedLimitTests {
    private struct Link: Decodable, Equatable { let inner: [Link]? }

    private func nested(_ depth: Int, leaf: String, opening: String = "", closing: String = "") -> String {
        (0..<depth).reduce(leaf) { text, _ in
            let quoted = (opening + text + closing).replacingOccurrences(of: "\\", with: "\\u005c")
                .replacingOccurrences(of: "\"", with: "\\u0022")
            return #"{"inner":"\#(quoted)"}"#
        }
    }

    @Test func maxDepthCountsTheLevelsInStrings() async {
        let json = nested(3, leaf: "{}", opening: "[", closing: "]")
        func limited(_ depth: Int) -> StreamDecoder { StreamDecoder.lenient.with { $0.limits.maxDepth = depth } }
        #expect(
            await fromEverySource(Link.self, json, limited(7)).value?.inner?[0].inner?[0].inner == [Link(inner: nil)])
        #expect(await fromEverySource(Link.self, json, limited(6)).failure == .syntax(.tooDeep))
        #expect(streamed(json, limited(7)) { try $0.lines(Link.self, from: $1) }.records.count == 1)
        #expect(streamed(json, limited(6)) { try $0.lines(Link.self, from: $1) } == StreamResult([], .syntax(.tooDeep)))
        let error = errorOf { try limited(6).decode(Link.self, from: .string(json)) }?.syntax
        #expect(error?.byteOffset == 9 && error?.path == "inner[0].inner[0].inner")
    }

    @Test func aLimitInAStringStandsWhoeverCatchesIt() async {
        struct Stubborn: Decodable, Equatable {
            init(from decoder: any Decoder) { _ = try? Box<[[[Int]]]>(from: decoder) }
        }
        struct Mapped: Mappable, Equatable {
            init(map: Mapper) { _ = map.getValue(keyPath: "v[0]") }
        }
        let decoder = StreamDecoder.lenient.with { $0.limits.maxDepth = 3 }
        #expect(await fromEverySource(Stubborn.self, #"{"v":"[[[1]]]"}"#, decoder).failure == .syntax(.tooDeep))
        #expect(await fromEverySource(Mapped.self, #"{"v":"[[[1]]]"}"#, decoder).failure == .syntax(.tooDeep))
    }

    @Test func aCancellationIsNeverRepaired() async {
        struct Cancelled: Decodable, Equatable {
            init(from decoder: any Decoder) throws {
                if (try? decoder.container(keyedBy: DynamicKey.self)) == nil {
                    _ = try decoder.singleValueContainer().decode(Int.self)
                }
                throw CancellationError()
            }
        }
        let cancelled = Failure.other("CancellationError")
        // In a string, after a conversion, as an empty value, in a list in a string, as a lone element, and in a list with gaps.
        for json in [#"{"v":"{}"}"#, #"{"v":"1"}"#, "{}"] {
            #expect(await fromEverySource(Box<Cancelled>.self, json, .lenient).failure == cancelled)
        }
        for json in [#"{"v":"[{}]"}"#, #"{"v":{"a":1}}"#, #"{"v":{"0":1}}"#] {
            #expect(await fromEverySource(Box<[Cancelled]>.self, json, .lenient).failure == cancelled)
        }
    }

    @Test func aStringIsTriedAgainUnderAnotherDateStrategy() async {
        struct Dated: Mappable, Equatable {
            let first, second: [Date]?

            init(map: Mapper) throws {
                map.dateStrategy = .secondsSince1970
                first = try map.from("inner.inner")
                map.dateStrategy = .iso8601
                second = try map.from("inner.inner")
            }
        }
        let found = await fromEverySource(Dated.self, nested(2, leaf: #"["1970-01-01T00:00:07Z"]"#)).value
        #expect(found?.first == nil && found?.second == [Date(timeIntervalSince1970: 7)])
    }

    @Test func nestedStringsAreNotTriedAgainForEachLevel() {
        struct Count { static let key = CodingUserInfoKey(rawValue: "count")! }
        struct Message: Decodable {
            struct Body: Decodable { let inner: Message }
            init(from decoder: any Decoder) throws {
                (decoder.userInfo[Count.key] as! Recorder<Bool>).add(true)
                _ = try decoder.singleValueContainer().decode(Body.self)
            }
        }
        struct Mapped: Mappable {
            struct Body: Mappable {
                init(map: Mapper) throws { _ = try map.from("inner") as Mapped }
            }
            init(map: Mapper) throws {
                (map.userInfo[Count.key] as! Recorder<Bool>).add(true)
                _ = try map.from("") as Body
            }
        }
        for type in [Message.self, Mapped.self] as [any Decodable.Type] {
            let calls = Recorder<Bool>()
            let decoder = StreamDecoder.allowing([.coerceTypes, .embeddedJSON]).with { $0.userInfo[Count.key] = calls }
            #expect(
                errorOf { try decoder.decode(type, from: .string(nested(16, leaf: #"{"inner":7}"#))) } is DecodingError)
            #expect(16...300 ~= calls.all.count, "\(type)")
        }
    }
}
