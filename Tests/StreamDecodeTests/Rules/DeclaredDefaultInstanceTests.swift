import Foundation
import StreamDecode
import Testing

@Suite struct DeclaredDefaultInstanceTests {
    private final class Token: Decodable {}

    private struct Tree: DeclaresDefaults {
        static let instances = Recorder<Bool>()
        var first = Token()
        var kids: [Tree] = []
        var last = Token()
        var note: String?

        init() { Self.instances.add(true) }
    }

    @Test func eachRecordThatNeedsADefaultGetsOneInstance() throws {
        _ = try StreamDecoder.lenient.decode(Tree.self, from: .string("{}"))
        let before = Tree.instances.all.count
        let json = #"[{"kids":[{},{}]},{},{"first":{},"kids":[],"last":{},"note":null}]"#
        let trees = try StreamDecoder.lenient.decode([Tree].self, from: .string(json))
        #expect(Tree.instances.all.count - before == 4)
        #expect(
            Set((trees + trees[0].kids).flatMap { [ObjectIdentifier($0.first), ObjectIdentifier($0.last)] }).count == 10
        )
    }
}
