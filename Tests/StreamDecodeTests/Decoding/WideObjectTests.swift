import Foundation
import StreamDecode
import Testing

@Suite struct WideObjectTests {
    private static let keys =
        (0..<150).map { String(repeating: "k", count: $0 % 3 == 0 ? 0 : $0 % 50) + "\($0)" }
        // These differ only between their ends.
        + (0..<20).map { "aaaaaaaaaaaaaaaa\(100 + $0)zzzzzzzzzzzzzzzz" } + [""]

    /// Asks all objects for one key before it goes on to the next, so that they take one another's tables.
    private enum InTurns: Script {
        static func run(_ decoder: any Decoder, log: inout [String]) throws {
            var array = try decoder.unkeyedContainer()
            var objects: [KeyedDecodingContainer<DynamicKey>] = []
            while !array.isAtEnd { objects.append(try array.nestedContainer(keyedBy: DynamicKey.self)) }
            for key in keys {
                log.append("\(try objects.map { try $0.decodeIfPresent(Int.self, forKey: DynamicKey(key)) })")
            }
        }
    }

    private struct Mapped: Mappable, Equatable {
        let values: [Int?]
        init(map: Mapper) throws { values = try keys.map { try map.from($0, keyPathIsNested: false) } }
    }

    @Test(arguments: 0..<4) func theFirstOfEqualKeysIsFoundInObjectsOfAnyWidth(seed: Int) throws {
        var random = SeededRandom(seed)
        let objects = (0..<40).map { _ in
            let members = (0..<random.pick([3, 12, 13, 40, 200, 512, 513])).map {
                "\"\(random.pick(Self.keys))\":\($0)"
            }
            return "{" + members.joined(separator: ",") + "}"
        }
        let data = Data("[\(objects.joined(separator: ","))]".utf8)
        let expected = try JSONDecoder().decode(Scripted<InTurns>.self, from: data)
        #expect(try StreamDecoder().decode(Scripted<InTurns>.self, from: data) == expected)
        let firsts = try JSONDecoder().decode([[String: Int]].self, from: data).map { object in
            Self.keys.map { object[$0] }
        }
        #expect(try StreamDecoder().decode([Mapped].self, from: data).map(\.values) == firsts)
    }
}
