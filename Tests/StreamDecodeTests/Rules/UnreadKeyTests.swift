import Foundation
import StreamDecode
import Testing

private class Base: Decodable, Equatable {
    var id = 0
    static func == (left: Base, right: Base) -> Bool { left.id == right.id }
}

private final class Inheriting: Base {
    var label = "none"
}

private final class Reading: Base {
    let label: String

    required init(from decoder: any Decoder) throws {
        label = try decoder.container(keyedBy: DynamicKey.self).decode(String.self, forKey: "label")
        try super.init(from: decoder)
    }
}

@Suite struct UnreadKeyTests {
    @Test func aSubclassThatCannotReadItsPropertyIsReported() async throws {
        let json = #"[{"id":1},{"label":"x","id":2},{"id":3,"label":"y"}]"#
        let found = await everyWay([Inheriting].self, json, .lenient)
        #expect(found.value?.map(\.label) == ["none", "none", "none"])
        #expect(found.repairs == ["defaulted [1].label", "defaulted [2].label"])
        let reason = try repairs(decoding: [Inheriting].self, json, .lenient)[0].reason
        #expect(reason?.contains("Inheriting has a property") == true && reason?.contains("own init(from:)") == true)
        #expect(await everyWay([Inheriting].self, json).repairs.isEmpty)
        #expect(await everyWay(Reading.self, #"{"label":"x","id":2}"#, .lenient).repairs.isEmpty)
    }

    @Test(arguments: [
        (#"{"user_id":7}"#, true, ".ignoreCase"), (#"{"USERID":7}"#, false, ".ignoreCase"),
        (#"{"user-id":7}"#, false, #".rename("user-id", to: "userID")"#),
    ])
    func aNearMissIsNamedWithItsCure(json: String, snakeCase: Bool, cure: String) throws {
        struct User: Decodable { let userID: Int }
        struct MappedUser: Mappable {
            init(map: Mapper) throws { _ = try map.from("userID") as Int }
        }
        let decoder = StreamDecoder().with { if snakeCase { $0.keyDecodingStrategy = .convertFromSnakeCase } }
        let key = json.prefix { $0 != ":" }.dropFirst()
        for way in Way.all(json.bytes, decoder) {
            for type in [User.self, MappedUser.self] as [any Decodable.Type] {
                let error = errorOf { try way.decoder.decode(type, from: way.source()) }
                guard case .keyNotFound(_, let context) = error as? DecodingError else { throw Boom() }
                let found = try repairs(decoding: type, json, way.decoder.with { $0.leniency = .all })
                #expect(found.map(\.found) == ["absent"])
                for message in [context.debugDescription, found[0].reason ?? ""] {
                    #expect(message.contains(key) && message.contains(cure), "\(way.name): \(message)")
                }
            }
        }
    }

    @Test func theKeyOfAnotherPropertyIsNoNearMiss() throws {
        struct Pair: Decodable { let userID: Int, userId: Int }
        #expect(try repairs(decoding: Pair.self, #"{"userId":1}"#, .lenient).map(\.reason) == [nil])
    }
}
