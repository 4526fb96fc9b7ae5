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

    @Test func aDefaultThatChangesNowAndThenIsNeverStale() throws {
        struct Stamped: DeclaresDefaults, Encodable {
            static let instances = Recorder<Bool>()
            var isNew = true
            var era = Self.instances.all.count / 4
            var label: String? = "era \(Self.instances.all.count / 4)"
            var note: String?

            init() { Self.instances.add(true) }
        }
        let json = "[" + Array(repeating: "{}", count: 30).joined(separator: ",") + "]"
        let found = try StreamDecoder.lenient.decode([Stamped].self, from: .string(json))
        #expect(found.map(\.era) == (0..<30).map { $0 / 4 })
        #expect(found.allSatisfy { $0.isNew && $0.label == "era \($0.era)" && $0.note == nil })
    }

    @Test func aDefaultThatOnlyTheEncoderKnowsIsNeverStale() throws {
        struct Ticket: DeclaresDefaults, Encodable {
            static let encodings = Recorder<Bool>()
            var number = -1

            enum CodingKeys: CodingKey { case number }

            func encode(to encoder: any Encoder) throws {
                var container = encoder.container(keyedBy: CodingKeys.self)
                try container.encode(Self.encodings.all.count, forKey: .number)
                Self.encodings.add(true)
            }
        }
        #expect(
            try StreamDecoder.lenient.decode([Ticket].self, from: .string("[{},{},{},{}]")).map(\.number) == [
                0, 1, 2, 3,
            ])
    }

    @Test func aKnownDefaultIsStillReportedAndKeptToItsOwnKeys() throws {
        struct Inner: DeclaresDefaults, Equatable { var size = 2 }
        struct Outer: DeclaresDefaults, Equatable {
            var size = 1
            var inner = Inner()
        }
        let json = "[" + Array(repeating: #"{"inner":{}}"#, count: 6).joined(separator: ",") + "]"
        let log = RepairLog()
        for decoder in [StreamDecoder.lenient, .lenient.with { $0.onRepair = log.record }] {
            #expect(try decoder.decode([Outer].self, from: .string(json)) == Array(repeating: Outer(), count: 6))
        }
        #expect(log.count == 12)
    }

    @Test func aDefaultThatWasNilIsAskedForAgain() throws {
        enum Account {
            @TaskLocal static var current: String?
        }
        struct Visit: DeclaresDefaults { var user: String? = Account.current }
        struct WrittenVisit: DeclaresDefaults, Encodable { var user: String? = Account.current }
        final class SharedVisit: DeclaresDefaults { var user: String? = Account.current }

        final class NoisyVisit: DeclaresDefaults {
            var id = UUID()
            var isNew: Bool? = Account.current.map { $0.isEmpty }
            var length: Int? = Account.current.map { _ in 0 }
            var user: String? = Account.current
        }

        let accounts = Array(repeating: nil, count: 40) + ["ada", "ada", nil, "", nil, "grace"]
        func users<Record: Decodable>(_ user: (Record) -> String?) throws -> [String?] {
            let stream = try StreamDecoder.lenient.values(
                Record.self, from: .string(String(repeating: "{}", count: accounts.count)))
            return try accounts.map { account in
                try Account.$current.withValue(account) { try stream.next().flatMap(user) }
            }
        }
        #expect(try users(\Visit.user) == accounts)
        #expect(try users(\WrittenVisit.user) == accounts)
        #expect(try users(\SharedVisit.user) == accounts)
        #expect(try users(\NoisyVisit.user) == accounts)
        #expect(
            try users { (visit: NoisyVisit) in visit.length != nil && visit.isNew != nil ? visit.user : nil }
                == accounts)
    }
}
