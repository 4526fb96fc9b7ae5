import Foundation
import StreamDecode
import Testing

private final class Link: Decodable { let next: Link? }
private struct Tree: Decodable { let next: [Tree] }
private struct Table: Decodable { let next: [String: Table] }

private final class Finishing: FinishesMapping {
    let next: Finishing?
    func didFinishMapping() {}
}

private final class Mapped: Mappable {
    let next: Mapped?
    init(map: Mapper) throws { next = try map.from("next") }
}

private final class Wrapped: Decodable { @Lenient var next: Wrapped? }

private struct Lists: Decodable {
    init(from decoder: any Decoder) throws { _ = try decoder.singleValueContainer().decode([Lists].self) }
}

/// These go further in without asking for a type.
private struct ByDecoder: Decodable {
    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: DynamicKey.self)
        if container.contains("next") { _ = try ByDecoder(from: container.superDecoder(forKey: "next")) }
    }
}

private struct ByContainer: Decodable {
    init(from decoder: any Decoder) throws {
        func descend(_ container: any UnkeyedDecodingContainer) throws -> Int {
            var container = container
            return container.isAtEnd ? 0 : try descend(container.nestedUnkeyedContainer()) + 1
        }
        _ = try descend(decoder.unkeyedContainer())
    }
}

private struct Nesting: Sendable, CustomTestStringConvertible {
    let type: any (Decodable & SendableMetatype).Type
    var opening = #"{"next":"#
    var leaf = "{}"
    var closing = "}"
    var levelsEach = 1

    var testDescription: String { "\(type) \(opening)" }

    static let all = [
        Nesting(type: JSONValue.self), Nesting(type: JSONValue.self, opening: "[", leaf: "[]", closing: "]"),
        Nesting(type: Link.self), Nesting(type: Finishing.self), Nesting(type: Mapped.self),
        Nesting(type: Wrapped.self),
        Nesting(type: Tree.self, opening: #"{"next":["#, leaf: #"{"next":[]}"#, closing: "]}", levelsEach: 2),
        Nesting(type: Table.self, opening: #"{"next":{"a":"#, leaf: #"{"next":{}}"#, closing: "}}", levelsEach: 2),
        Nesting(type: Lists.self, opening: "[", leaf: "[]", closing: "]"), Nesting(type: ByDecoder.self),
        Nesting(type: ByContainer.self, opening: "[", leaf: "[]", closing: "]"),
    ]

    func json(levels: Int, padding: Int = 0) -> Data {
        let count = levels / levelsEach - 1
        let inside = String(repeating: " ", count: padding) + leaf
        return Data((String(repeating: opening, count: count) + inside + String(repeating: closing, count: count)).utf8)
    }
}

@Suite(.disabled(if: Build.isSanitized)) struct StackTests {
    private func failure(_ nesting: Nesting, _ json: Data, _ decoder: StreamDecoder, kilobytes: Int) async -> Failure? {
        await onStack(kilobytes: kilobytes) {
            errorOf { try decoder.decode(nesting.type, from: json) }.map { Failure($0) }
        }
    }

    @Test(arguments: Nesting.all, [128, 512]) private func deepInputGivesAValueOrTooDeep(
        nesting: Nesting, kilobytes: Int
    ) async {
        for decoder in [StreamDecoder(), .lenient, StreamDecoder().shrunk(chunk: 64)].flatMap(\.withEachParser) {
            let deep = await failure(nesting, nesting.json(levels: 512), decoder, kilobytes: kilobytes)
            #expect(deep == nil || deep == .syntax(.tooDeep))
            #expect(await failure(nesting, nesting.json(levels: 4), decoder, kilobytes: kilobytes) == nil)
        }
    }

    @Test(arguments: Nesting.all) private func theStackIsTheLimitWhenMaxDepthIsNot(nesting: Nesting) async {
        let decoder = StreamDecoder.lenient.with { $0.limits.maxDepth = .max }
        #expect(await failure(nesting, nesting.json(levels: 40_000), decoder, kilobytes: 512) == .syntax(.tooDeep))
    }

    /// A crash cannot be caught, so `JSONDecoder`'s reach is worked out from the stack that a level takes it. Under
    /// it `@Lenient` runs this library's code, so there is nothing to compare.
    @Test(.enabled(if: Build.isRelease), arguments: Nesting.all.filter { $0.type != Wrapped.self }, [0, 600_000])
    private func inReleaseWhatJSONDecoderCanHoldIsDecoded(nesting: Nesting, padding: Int) async throws {
        let marks = Recorder<Int>()
        let oracle = JSONDecoder()
        oracle.keyDecodingStrategy = .custom { path in
            var marker = 0
            withUnsafeMutablePointer(to: &marker) { marks.add(Int(bitPattern: $0)) }
            return path[path.count - 1]
        }
        _ = try oracle.decode(nesting.type, from: nesting.json(levels: 102))
        // Without keys nothing is measured, and all the levels are asked for.
        let bytesPerLevel = ((marks.all.max() ?? 0) - (marks.all.min() ?? 0)) / 100
        let levels = min(512, (512 << 10) / max(bytesPerLevel, 1))
        let json = nesting.json(levels: nesting.type == Lists.self ? 340 : levels, padding: padding)
        #expect(await failure(nesting, json, StreamDecoder(), kilobytes: 512) == nil, "\(levels) levels")
    }

    @Test(arguments: [128, 512]) func theDeepestValueCanBeUsedAndReleased(kilobytes: Int) async {
        for nesting in Nesting.all.prefix(2) {
            let isUsable = await onStack(kilobytes: kilobytes) {
                let decoder = StreamDecoder().with { $0.limits.maxDepth = .max }
                let error = errorOf { try decoder.decode(JSONValue.self, from: nesting.json(levels: 40_000)) }
                let json = nesting.json(levels: (error?.syntax?.path.components.count ?? 0) - 2)
                guard let value = try? decoder.decode(JSONValue.self, from: json),
                    let twin = try? decoder.decode(JSONValue.self, from: json)
                else { return false }
                _ = try? JSONEncoder().encode(value)
                #if FULL_FOUNDATION
                _ = value.anyValue
                #endif
                return value == twin && value.hashValue == twin.hashValue && Data(value.description.utf8) == json
            }
            #expect(isUsable)
        }
    }

    @Test(arguments: [128, 256, 512]) func anotherDecodersValuesAreGuardedToo(kilobytes: Int) async {
        let failures = await onStack(kilobytes: kilobytes) {
            let json =
                Data(#"{"next":"#.utf8) + Nesting.all[1].json(levels: kilobytes == 128 ? 300 : 510) + Data("}".utf8)
            return ([JSONValue.self, Mapped.self] as [any Decodable.Type])
                .map { type in errorOf { try JSONDecoder().decode(type, from: json) }.map { Failure($0) } }
        }
        #expect(failures.allSatisfy { $0 == nil || $0 == .syntax(.tooDeep) })
    }

    @Test func otherWaysInAreGuardedToo() async {
        let failures = await onStack(kilobytes: 128) {
            let json = Nesting.all[0].json(levels: 300)
            let object = (0..<150).reduce([] as Any) { inner, _ in [inner] }
            let array =
                Data("[".utf8) + Array(repeating: Nesting.all[0].json(levels: 500) + Data(",".utf8), count: 20).joined()
            return [
                errorOf { try JSONDecoder().decode(JSONValue.self, from: json) },
                errorOf { try JSONDecoder().decode(Mapped.self, from: json) },
                errorOf { try JSONDecoder().decode(Wrapped.self, from: json) },
                errorOf { try StreamDecoder().decode(JSONValue.self, from: .object(object)) },
                errorOf {
                    try StreamDecoder.lenient.shrunk(chunk: 4096).parallelElements(JSONValue.self, from: .data(array))
                        .collect()
                },
            ]
            .map { $0?.syntax?.kind }
        }
        #expect(failures == Array(repeating: .tooDeep, count: 5))
    }

    @Test(.timeLimit(.minutes(10))) func aLoopThatIgnoresErrorsStillEnds() async {
        struct Lossy: Decodable {
            init(from decoder: any Decoder) throws {
                var container = try decoder.unkeyedContainer()
                while !container.isAtEnd { _ = try? container.decode(Lossy.self) }
            }
        }
        let json = Nesting.all[1].json(levels: 512)
        #expect(
            await onStack(kilobytes: 128) {
                errorOf { try StreamDecoder().decode(Lossy.self, from: json) }?.syntax?.kind
            } == .tooDeep)
    }

    @Test func aModelCannotCatchIt() async {
        struct Stubborn: Decodable {
            init(from decoder: any Decoder) {
                _ = try? decoder.container(keyedBy: DynamicKey.self).decode(Stubborn.self, forKey: "next")
            }
        }
        let json = Nesting.all[0].json(levels: 512)
        let kinds = await onStack(kilobytes: 128) {
            [
                errorOf { try StreamDecoder().decode(Stubborn.self, from: json) },
                errorOf { try StreamDecoder.lenient.lines(Stubborn.self, from: .data(json)).collect() },
            ]
            .map { $0?.syntax?.kind }
        }
        #expect(kinds == [.tooDeep, .tooDeep])
    }
}
