import Foundation
import StreamDecode
import Testing

/// What `JSONEncoder` cannot be the oracle for: it traps, or loses or misplaces a value.
@Suite struct AwkwardModelTests {
    private func text(_ steps: RandomModel.Step...) -> String { StreamEncoder().text(["m": RandomModel(steps: steps)]) }

    @Test func twoKindsOfValueInOnePlaceAreAnError() {
        #expect(text(.keyed(encoder: 0), .unkeyed(encoder: 0)) == "invalid at m")
        #expect(text(.unkeyed(encoder: 0), .keyed(encoder: 0), .member(0, "a", 1)) == "invalid at m")
        #expect(text(.single(encoder: 0, 1), .single(encoder: 0, 2)) == "invalid at m")
        #expect(text(.single(encoder: 0, 1), .keyed(encoder: 0)) == "invalid at m")
        #expect(text(.keyed(encoder: 0), .single(encoder: 0, 1)) == "invalid at m")
        #expect(text(.keyed(encoder: 0), .member(0, "a", 1), .nestedKeyed(.keyed(0, "a"))) == "invalid at m/a")
    }

    @Test func aSingleValueJoinsTheContainerThatIsThere() {
        let start: [RandomModel.Step] = [.keyed(encoder: 0), .member(0, "tag", 1)]
        for payload in [Box(v: 2), ["v": 2], JSONValue.object(["v": 2])] as [any Encodable] {
            #expect(
                text(start[0], start[1], .single(encoder: 0, payload), .member(0, "z", 3))
                    == #"{"m":{"tag":1,"v":2,"z":3}}"#)
        }
        #expect(text(.unkeyed(encoder: 0), .element(0, 1), .single(encoder: 0, [2, 3])) == #"{"m":[1,2,3]}"#)
    }

    @Test func whatFailedHalfwayLeavesNothing() {
        let half = RandomModel(steps: [
            .keyed(encoder: 0), .nestedUnkeyed(.keyed(0, "x")), .element(0, [1, Double.nan]),
        ])
        let model = AnyModel { encoder in
            var single = encoder.singleValueContainer()
            try? single.encode(half)
            var members = encoder.container(keyedBy: DynamicKey.self)
            try members.encode(1, forKey: "kept")
            for key: DynamicKey in ["a", "kept", "é"] { try? members.encode(half, forKey: key) }
            try members.encode(Box(v: 2), forKey: "a")
            var elements = members.nestedUnkeyedContainer(forKey: "é")
            try? elements.encode([half])
            try elements.encode(elements.count)
        }
        #expect(StreamEncoder().text(model) == #"{"kept":1,"a":{"v":2},"é":[0]}"#)
    }

    @Test func superEncodersOfAnArrayKeepTheirOrder() {
        let found = text(
            .unkeyed(encoder: 0), .lateSuper(.unkeyed(0)), .lateSuper(.unkeyed(0)), .element(0, 3),
            .single(encoder: 2, 2),
            .single(encoder: 1, 1))
        #expect(found == #"{"m":[1,2,3]}"#)
    }

    @Test func aContainerIsOnlyForItsOwnCall() throws {
        var kept: KeyedEncodingContainer<DynamicKey>?
        let keeper = AnyModel { kept = $0.container(keyedBy: DynamicKey.self) }
        let late = AnyModel { _ in try kept?.encode(1, forKey: "a") }
        #expect(StreamEncoder().text([keeper, late]) == "invalid at ")
        #expect(throws: EncodingError.self) { try kept?.encode(1, forKey: "a") }
        let outer = AnyModel {
            kept = $0.container(keyedBy: DynamicKey.self)
            var own = kept
            try own?.encode(late, forKey: "inner")
        }
        #expect(StreamEncoder().text(outer) == "invalid at ")
    }

    @Test func aPathHasEveryKey() {
        #expect(
            text(.keyed(encoder: 0), .nestedKeyed(.keyed(0, "a")), .member(1, "b", Double.nan)) == "invalid at m/a/b")
        var encoder = StreamEncoder()
        encoder.keyEncodingStrategy = .convertToSnakeCase
        #expect(encoder.text(Box(v: ["k": Double.nan])) == "invalid at v/k")
    }

    @Test func aDecimalThatIsNoNumberIsRefused() {
        #expect(StreamEncoder().text(["d": Decimal.nan]) == "invalid at d")
    }

    @Test(.disabled(if: Build.isSanitized), arguments: [128, 512, 8192])
    func aCycleIsAnError(kilobytes: Int) async {
        final class Link: Encodable { var next: [Link] = [] }
        final class Mapped: ReversibleMappable {
            let path: String
            init(_ path: String) { self.path = path }
            init(map: Mapper) { path = "" }
            func write(to map: inout MapWriter) throws { try map.write(self, to: path) }
        }
        final class Bare: Encodable {
            func encode(to encoder: any Encoder) throws { try AnyModel(self).encode(to: encoder) }
        }
        let texts = await onStack(kilobytes: kilobytes) {
            let link = Link()
            link.next = [link]
            defer { link.next = [] }
            return ([link, Mapped("a"), Mapped("a.b"), Mapped(""), Bare()] as [any Encodable]).map {
                StreamEncoder().text($0)
            }
                + [written { try JSONEncoder().encode(Mapped("a")) }]
        }
        #expect(
            texts.allSatisfy { $0.hasPrefix("invalid at ") } && texts[0].hasPrefix("invalid at next/Index 0#0/next"))
    }
}
