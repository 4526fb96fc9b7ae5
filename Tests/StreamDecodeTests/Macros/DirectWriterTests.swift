#if MACROS
import Foundation
import StreamDecode
import Testing

/// Writes the coding path that it is given, or throws an error with it.
private struct Probe: Codable {
    let fails: Bool

    func encode(to encoder: any Encoder) throws {
        if fails { throw EncodingError.invalidValue(0, .init(codingPath: encoder.codingPath, debugDescription: "No.")) }
        var container = encoder.singleValueContainer()
        try container.encode(encoder.codingPath.map(\.stringValue))
    }
}

@Mappable private struct Scalars {
    let text: String, number: Int, real: Double, flag: Bool, small: Float, byte: UInt8
    let maybeText: String?, maybeReal: Double?
    var defaulted: Int? = 1
    let 名前: String
    let aKeyThatIsMuchLongerThanTheThirtyTwoBytesOfTwoVectors: Bool
    let texts: [String], numbers: [Int]?, grid: [[Double]], table: [String: Double?], byNumber: [Int: Tree]
    let date: Date
    @Lenient var lenient: Date?
    let probe: Probe
}

@Mappable private struct Paths {
    @From("place.position.lat") let lat: Double?
    let id: Int
    @From("place.name") let name: String?
    @From("place.position.more") let more: Tree?
    @From("phones[2]") let third: Double?
    @From("phones[0]") let first: Probe?
    @From("phones[4].at[1]") let deep: Date?
}

@Mappable private struct Row {
    @From("[1]") let second: Tree?
    @From("[3].x") let fourth: Double?
}

@Mappable private struct Dated: CustomizesDecoding {
    static let dateStrategy: DateStrategy? = .secondsSince1970

    let dates: [Date]
    @From("") let part: Part
    let inner: Part
}

@Mappable private struct Renamed: CustomizesDecoding {
    static let keyRules: [KeyRule] = [.rename("in", to: "inner"), .rename("on", to: "date", at: "part")]

    let inner: Tree, part: Part
}

@Mappable private struct Part { let date: Date, real: Double }
@Mappable private struct Clashing { @From("") let part: Part, real: Double? }
@Mappable private struct Pair<Value: Codable> { let one: Value, other: Value? }
@Mappable private struct Mask: OptionSet { let rawValue: Int }
@Mappable private struct Wrapped { let rawValue: Double }

@Mappable private struct Labelled {
    let real: Double
    @From let kind = "labelled"
    @From("at.kind") let other = "labelled"
}

@Mappable private struct Open { let kind: String }

@Mappable private enum Level: Int, CaseIterable {
    case low, high
    @Otherwise case unknown
}

@Mappable private class Base { var real = 0.0 }

@Mappable private class Middle: Base {
    @From("at.tree") var tree: Tree?

    override init() { super.init() }
}

@Mappable private final class Sharing: Middle {
    @From("at.count") var count = 0

    override init() { super.init() }
}

private class ByHand: Base {
    override func write(to map: inout MapWriter) throws { try map.write("by hand", to: "written") }
}

@Mappable private final class BelowHand: ByHand {
    var count = 0

    override init() { super.init() }
}

@Mappable(nulls: .written) private struct Forms {
    @From(key: "a/b") let escaped: Double?
    @From("at.day", date: .day) let day: Date?
    let maybe: Double?, choice: Choice, keyed: [Keyed]
    @From("") let frame: Frame
    @From("") let rest: [String: Double]
}

@Mappable(untagged: true) private enum Choice {
    case whole(Int)
    case real(Double)
    case none
    case tree(Tree)
    case labelled(real: Double?)
}

@Mappable private enum Keyed {
    case bare
    case one(Double?)
    case two(real: Double?, tree: Tree?)
}

@Mappable(tag: "meta.op", content: "meta.data") private enum Frame {
    @From(1) case tree(Tree)
    @From(2) case labelled(real: Double?)
    @Otherwise case other(Int)
}

@Mappable(tag: "kind") private indirect enum Tree {
    case leaf
    case scalars(Scalars)
    case paths(Paths)
    case dated(Dated)
    case renamed(Renamed)
    case clashing(Clashing)
    case labelled(Labelled)
    case mislabelled(Labelled)
    case open(Open)
    case base(Base)
    case values(rows: [Row], pair: Pair<Tree>, mask: Mask, wrapped: Wrapped, level: Level, objects: [Base])
    case list(trees: [Tree], reals: Pair<Double>)
    case forms(Forms)
    case table([String: Double])
    @Otherwise case other(JSONValue)
}

extension SeededRandom {
    private mutating func rarely() -> Bool { int(0...150) == 0 }
    private mutating func maybe<Value>(_ make: (inout Self) -> Value) -> Value? { int(0...2) == 0 ? nil : make(&self) }
    private mutating func some<Value>(_ make: (inout Self) -> Value) -> [Value] {
        (0..<int(0...3)).map { _ in make(&self) }
    }
    private mutating func date() -> Date { Date(timeIntervalSince1970: Double(int(0...2_000_000_000))) }
    private mutating func part() -> Part { Part(date: date(), real: real()) }

    private mutating func real() -> Double {
        rarely() ? pick([.nan, -.infinity]) : pick([0, -0.0, 0.5, 1e-9, 1e300, Double(int(-99999...99999)) / 100])
    }

    private mutating func text() -> String {
        String(
            repeating: pick(["a", "é", "\"", "/\n\u{1}", "plain text"]), count: pick([0, 1, 3, 8, 15, 16, 40, 700]))
    }

    private mutating func object(depth: Int) -> Base {
        let object = pick([Base(), Middle(), Sharing(), ByHand(), BelowHand()])
        object.real = real()
        (object as? Middle)?.tree = tree(depth: depth)
        return object
    }

    private mutating func scalars(depth: Int) -> Scalars {
        Scalars(
            text: text(), number: pick([.min, .max, 0, Int(truncatingIfNeeded: next()) >> int(0...63)]), real: real(),
            flag: pick([true, false]), small: Float(real().truncatingRemainder(dividingBy: 1e9)), byte: 7,
            maybeText: maybe { $0.text() }, maybeReal: maybe { $0.real() }, defaulted: maybe { $0.int(0...9) },
            名前: text(),
            aKeyThatIsMuchLongerThanTheThirtyTwoBytesOfTwoVectors: true, texts: some { $0.text() },
            numbers: maybe { $0.some { $0.int(-9...9) } }, grid: some { $0.some { $0.real() } },
            table: [text(): maybe { $0.real() }], byNumber: [int(0...9): tree(depth: depth)], date: date(),
            lenient: maybe { $0.date() }, probe: Probe(fails: rarely()))
    }

    private mutating func forms(depth: Int) -> Forms {
        let inner = tree(depth: depth)
        return Forms(
            escaped: maybe { $0.real() }, day: maybe { Date(timeIntervalSince1970: $0.rarely() ? 1 : 86_400) },
            maybe: maybe { $0.real() },
            choice: pick([
                .whole(1), .real(rarely() ? 1 : 0.5), .none, .tree(inner), .labelled(real: maybe { $0.real() }),
            ]),
            keyed: some {
                $0.pick([.bare, .one($0.maybe { $0.real() }), .two(real: $0.maybe { $0.real() }, tree: inner)])
            },
            frame: pick([.tree(inner), .labelled(real: maybe { $0.real() }), .other(rarely() ? 1 : 3)]), rest: table())
    }

    private mutating func table() -> [String: Double] {
        Dictionary(some { ($0.rarely() ? $0.pick(["kind", "maybe", "meta"]) : $0.text(), $0.real()) }) { first, _ in
            first
        }
    }

    fileprivate mutating func tree(depth: Int) -> Tree {
        let below = depth - 1
        switch depth == 0 ? 0 : int(0...15) {
        case 0: return rarely() ? .mislabelled(Labelled(real: 1)) : .leaf
        case 1, 2: return .scalars(scalars(depth: below))
        case 3, 4:
            return .paths(
                Paths(
                    lat: maybe { $0.real() }, id: 1, name: maybe { $0.text() }, more: maybe { $0.tree(depth: below) },
                    third: maybe { $0.real() }, first: maybe { Probe(fails: $0.rarely()) }, deep: maybe { $0.date() }))
        case 5: return .dated(Dated(dates: some { $0.date() }, part: part(), inner: part()))
        case 6: return .renamed(Renamed(inner: tree(depth: below), part: part()))
        case 7: return pick([.labelled(Labelled(real: real())), .open(Open(kind: rarely() ? "x" : "open"))])
        case 8: return pick([.clashing(Clashing(part: part(), real: rarely() ? 1 : nil)), .other(["kind": "new"])])
        case 9: return .base(object(depth: below))
        case 10, 11:
            return .values(
                rows: some { Row(second: $0.maybe { $0.tree(depth: below) }, fourth: $0.maybe { $0.real() }) },
                pair: Pair(one: tree(depth: below), other: nil), mask: Mask(rawValue: 5),
                wrapped: Wrapped(rawValue: real()),
                level: rarely() ? .unknown : .high, objects: some { $0.object(depth: below) })
        case 12, 13: return .forms(forms(depth: below))
        case 14: return .table(table())
        default: return .list(trees: some { $0.tree(depth: below) }, reals: Pair(one: real(), other: real()))
        }
    }
}

@Mappable private final class Link {
    var next: [Link] = []
    @From("a.b.c") var far: Link?
}

@Mappable(writes: false) private enum Mood { case calm }

extension Mood: ReversibleMappable {
    func write(to map: inout MapWriter) throws { try map.write("by hand", to: "") }
}

@Mappable private enum Grade: Int {
    case first

    func write(to map: inout MapWriter) throws { try map.write(1, to: "") }
}

@Mappable private struct Report { let mood: Mood, grade: Grade }

private func outcome(_ write: () throws -> Data) -> String {
    do { return String(decoding: try write(), as: UTF8.self) } catch EncodingError.invalidValue(_, let context) {
        return "Error: \(context.debugDescription) \(context.codingPath.map { ($0.stringValue, $0.intValue) })"
    } catch { return "Error: \(error)" }
}

extension StreamEncoder {
    /// Any key strategy keeps a model from its direct writer.
    fileprivate var general: StreamEncoder {
        var encoder = self
        encoder.keyEncodingStrategy = .custom { $0[$0.count - 1] }
        return encoder
    }
}

@Suite struct DirectWriterTests {
    @Test func itWritesTheBytesAndThrowsTheErrorsOfTheGeneralWriter() {
        var (random, failures) = (SeededRandom(35), 0)
        for _ in 0..<1500 {
            var encoder = StreamEncoder()
            encoder.outputFormatting = random.pick([[], .withoutEscapingSlashes])
            if random.int(0...3) == 0 { encoder.dateEncodingStrategy = .millisecondsSince1970 }
            let trees = [random.tree(depth: 4), random.tree(depth: 2)]
            let expected = outcome { try encoder.general.encode(trees) }
            #expect(outcome { try encoder.encode(trees) } == expected)
            failures += expected.hasPrefix("Error") ? 1 : 0
        }
        #expect(100...1000 ~= failures)
    }

    @Test func pathsAndTagsHaveTheirShape() throws {
        let paths = Paths(lat: nil, id: 1, name: "a", more: nil, third: 2.5, first: nil, deep: nil)
        #expect(
            outcome { try StreamEncoder().encode([Tree.paths(paths), .labelled(Labelled(real: 1))]) }
                == #"[{"kind":"paths","place":{"name":"a"},"id":1,"phones":[null,null,2.5]},"#
                + #"{"kind":"labelled","real":1,"at":{"kind":"labelled"}}]"#)
    }

    @Test func anEnumThatWritesItselfIsNotPassedOver() {
        #expect(
            outcome { try StreamEncoder().encode(Report(mood: .calm, grade: .first)) }
                == #"{"mood":"by hand","grade":1}"#)
    }

    @Test(arguments: [false, true]) func aCycleIsTheSameError(alongPath: Bool) async {
        let (direct, general) = await onStack(kilobytes: 16 << 10) {
            let link = Link()
            (link.next, link.far) = alongPath ? ([], link) : ([link], nil)
            defer { (link.next, link.far) = ([], nil) }
            return (outcome { try StreamEncoder().encode(link) }, outcome { try StreamEncoder().general.encode(link) })
        }
        #expect(direct.contains("more than 512 levels"))
        #expect(direct == general)
    }

    #if FULL_FOUNDATION
    @Test func aLargeValueLeavesForItsFileWhileItIsWritten() throws {
        /// Writes how much of the file is there by now.
        struct Gauge: Encodable {
            let stream: OutputStream

            func encode(to encoder: any Encoder) throws {
                try ((stream.property(forKey: .dataWrittenToMemoryStreamKey) as? Data)?.count ?? 0).encode(to: encoder)
            }
        }
        struct Document: Encodable { let parts: [Pair<String>], sent: Gauge }
        let stream = OutputStream.toMemory()
        let parts = (0..<100_000).map { Pair(one: "one \($0)", other: "of many") }
        try StreamEncoder().encode(Document(parts: parts, sent: Gauge(stream: stream)), to: .outputStream(stream))
        let data = try #require(stream.property(forKey: .dataWrittenToMemoryStreamKey) as? Data)
        #expect(try StreamDecoder().decode([Pair<String>].self, from: data, at: "parts").map(\.one) == parts.map(\.one))
        #expect(try StreamDecoder().decode(Int.self, from: data, at: "sent") > data.count - (1 << 20) - 1024)
    }
    #endif
}
#endif
