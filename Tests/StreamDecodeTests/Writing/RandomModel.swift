import Foundation
import StreamDecode

/// A model that does what its steps say, with as many containers as they ask for.
struct RandomModel: Encodable {
    enum Step {
        case keyed(encoder: Int)
        case unkeyed(encoder: Int)
        case single(encoder: Int, any Encodable)
        case member(Int, String, any Encodable)
        case element(Int, any Encodable)
        case failedMember(Int, String)
        case failedElement(Int)
        case nestedKeyed(Parent)
        case nestedUnkeyed(Parent)
        /// The encoder is kept until the model is done.
        case lateSuper(Parent)
        case promptSuper(Parent, RandomModel)
        case pathAndCount(Parent)
    }

    enum Parent {
        case keyed(Int, String)
        case unkeyed(Int)
    }

    var steps: [Step] = []

    func encode(to encoder: any Encoder) throws {
        var (encoders, keyed, unkeyed) = (
            [encoder], [KeyedEncodingContainer<DynamicKey>](), [any UnkeyedEncodingContainer]()
        )
        func superEncoder(_ parent: Parent) -> any Encoder {
            switch parent {
            case .keyed(let index, "super"): keyed[index].superEncoder()
            case .keyed(let index, let key): keyed[index].superEncoder(forKey: DynamicKey(key))
            case .unkeyed(let index): unkeyed[index].superEncoder()
            }
        }
        for step in steps {
            switch step {
            case .keyed(let index): keyed.append(encoders[index].container(keyedBy: DynamicKey.self))
            case .unkeyed(let index): unkeyed.append(encoders[index].unkeyedContainer())
            case .single(let index, let value):
                var container = encoders[index].singleValueContainer()
                try container.encode(value)
            case .member(let index, let key, let value): try keyed[index].put(value, forKey: DynamicKey(key))
            case .element(let index, let value): try unkeyed[index].encode(value)
            case .failedMember(let index, let key): try? keyed[index].encode(Refused(), forKey: DynamicKey(key))
            case .failedElement(let index): try? unkeyed[index].encode(Refused())
            case .nestedKeyed(.keyed(let index, let key)):
                keyed.append(keyed[index].nestedContainer(keyedBy: DynamicKey.self, forKey: DynamicKey(key)))
            case .nestedKeyed(.unkeyed(let index)):
                keyed.append(unkeyed[index].nestedContainer(keyedBy: DynamicKey.self))
            case .nestedUnkeyed(.keyed(let index, let key)):
                unkeyed.append(keyed[index].nestedUnkeyedContainer(forKey: DynamicKey(key)))
            case .nestedUnkeyed(.unkeyed(let index)): unkeyed.append(unkeyed[index].nestedUnkeyedContainer())
            case .lateSuper(let parent): encoders.append(superEncoder(parent))
            case .promptSuper(let parent, let model): try model.encode(to: superEncoder(parent))
            case .pathAndCount(.keyed(let index, let key)):
                try keyed[index].encode(keyed[index].codingPath.spelled, forKey: DynamicKey(key))
            case .pathAndCount(.unkeyed(let index)):
                try unkeyed[index].encode("\(unkeyed[index].codingPath.spelled) \(unkeyed[index].count)")
            }
        }
    }
}

struct Refused: Encodable {
    func encode(to encoder: any Encoder) throws { throw Boom() }
}

extension [any CodingKey] {
    var spelled: String { map { $0.stringValue + ($0.intValue.map { "#\($0)" } ?? "") }.joined(separator: "/") }
}

extension KeyedEncodingContainer {
    /// Through the overload that synthesized code would call.
    fileprivate mutating func put(_ value: any Encodable, forKey key: Key) throws {
        switch value {
        case let value as String: try encode(value, forKey: key)
        case let value as Int where type(of: value) == Int.self: try encode(value, forKey: key)
        case let value as Double: try encode(value, forKey: key)
        case let value as Bool: try encodeIfPresent(value, forKey: key)
        case is Never?: try encodeNil(forKey: key)
        default: try encode(value, forKey: key)
        }
    }
}

/// Makes random models, which keep clear of what makes `JSONEncoder` trap and of the differences in the manual.
struct ModelMaker {
    /// What has been written at one place.
    private final class Place {
        enum Kind { case blank, scalar, array, object }

        var kind: Kind
        var members: [String: Place] = [:]
        /// A `superEncoder` that is kept has these keys, or for an array any at all.
        var reserved: Set<String> = []
        /// `JSONEncoder` leaves the keys of nested containers out of the paths of the values in them.
        var isNested = false
        var hasShortPath = false

        init(_ kind: Kind) { self.kind = kind }
    }

    private static let keys = [
        "a", "b", "id", "myURLProperty", "super", "", "é", "e\u{301}", "q\"/\n", "名前", "!",
        "aVeryLongKeyOfMoreThan16Bytes", "7",
    ]

    var random: SeededRandom
    /// Whether coding paths are the same under both encoders, so that models may show them.
    private var showsPaths: Bool

    init(seed: Int) {
        self.random = SeededRandom(seed)
        self.showsPaths = seed % 2 == 0
    }

    mutating func value(depth: Int = 3) -> any Encodable { placedValue(depth: depth).value }

    private mutating func placedValue(depth: Int) -> (value: any Encodable, place: Place) {
        switch depth <= 0 ? 0 : random.int(0...7) {
        case 0...2: return (scalar(), Place(.scalar))
        case 3:
            let arrays: [any Encodable] = [
                (0..<random.int(0...3)).map { _ in double() }, [text(), text()], [Int](), [[1], []], [text(), nil],
                ContiguousArray([UInt8(7)]), [true: 1], [model(depth: depth - 1).0],
            ]
            return (random.pick(arrays), Place(.array))
        case 4:
            let showed = showsPaths
            showsPaths = false
            defer { showsPaths = showed }
            let dictionaries: [any Encodable] = [
                ["dataKey": model(depth: depth - 1).0, "Z": RandomModel()], [10: text(), 2: text()], [String: Int](),
                Dictionary(uniqueKeysWithValues: (0..<random.int(1...20)).map { ("k\(text())\($0)x", $0) }),
            ]
            return (random.pick(dictionaries), Place(.object))
        default:
            let (model, place) = model(depth: depth - 1)
            return (model, place)
        }
    }

    private mutating func model(depth: Int) -> (RandomModel, Place) {
        var (steps, root) = ([RandomModel.Step](), Place(.blank))
        var (encoders, keyed, unkeyed) = ([root], [Place](), [Place]())
        let showed = showsPaths
        defer { showsPaths = showed }
        for _ in 0..<random.int(0...14) {
            if keyed.isEmpty && unkeyed.isEmpty || random.int(0...5) == 0 {
                let index = random.int(0...encoders.count - 1)
                let place = encoders[index]
                showsPaths = showed && !place.hasShortPath
                if place.kind == .blank, random.int(0...4) == 0 {
                    let (value, written) = placedValue(depth: depth)
                    (place.kind, place.members) = (written.kind, written.members)
                    steps.append(.single(encoder: index, value))
                } else if place.kind == .object || place.kind == .blank && random.int(0...2) > 0 {
                    place.kind = .object
                    keyed.append(place)
                    steps.append(.keyed(encoder: index))
                } else if place.kind != .scalar {
                    place.kind = .array
                    unkeyed.append(place)
                    steps.append(.unkeyed(encoder: index))
                }
                continue
            }
            let (index, key) = (random.int(0...keyed.count + unkeyed.count - 1), random.pick(Self.keys))
            let isKeyed = index < keyed.count
            let owner = isKeyed ? keyed[index] : unkeyed[index - keyed.count]
            let parent: RandomModel.Parent = isKeyed ? .keyed(index, key) : .unkeyed(index - keyed.count)
            guard !owner.reserved.contains(key) else { continue }
            let existing = isKeyed ? owner.members[key] : nil
            var child = Place(.scalar)
            showsPaths = showed && !owner.isNested && !owner.hasShortPath
            switch random.int(0...11) {
            case 0, 1:
                guard existing == nil || existing?.kind == .object else { continue }
                child = existing ?? Place(.object)
                child.isNested = true
                keyed.append(child)
                steps.append(.nestedKeyed(parent))
            case 2:
                guard existing == nil || existing?.kind == .array else { continue }
                child = existing ?? Place(.array)
                child.isNested = true
                unkeyed.append(child)
                steps.append(.nestedUnkeyed(parent))
            case 3:
                guard isKeyed || !showed && owner.reserved.isEmpty else { continue }
                owner.reserved.insert(isKeyed ? key : "an element")
                child = Place(.blank)
                encoders.append(child)
                steps.append(.lateSuper(parent))
            case 4:
                let (model, place) = model(depth: depth - 2)
                guard depth > 0 else { continue }
                child = place
                steps.append(.promptSuper(parent, model))
            case 5:
                steps.append(isKeyed ? .failedMember(index, key) : .failedElement(index - keyed.count))
                continue
            case 6 where showed && !owner.hasShortPath: steps.append(.pathAndCount(parent))
            default:
                let (value, place) = placedValue(depth: depth)
                child = place
                steps.append(isKeyed ? .member(index, key, value) : .element(index - keyed.count, value))
            }
            child.hasShortPath = owner.hasShortPath || owner.isNested && !child.isNested
            owner.members[key] = child
        }
        func settle(_ place: Place) {
            if place.kind == .blank { place.kind = .object }
            place.reserved = []
            place.members.values.forEach(settle)
        }
        settle(root)
        return (RandomModel(steps: steps), root)
    }

    private mutating func scalar() -> any Encodable {
        let bits = random.next() >> UInt64(random.int(0...63))
        let scalars: [any Encodable] = [
            text(), text(), double(), double(), Float(double()), Int(truncatingIfNeeded: bits), -Int(bits >> 1), bits,
            Int8(truncatingIfNeeded: bits), UInt32(truncatingIfNeeded: bits), Int128(bits) * -99_999, UInt128.max,
            Int.min,
            bits % 2 == 0, Never?.none, Date(timeIntervalSince1970: Double(bits % 1_000_000_000_000) / 97),
            Data(text().utf8), URL(string: "b/c?d=é", relativeTo: URL(string: "https://example.org/a/"))!,
            Decimal(sign: random.pick([.minus, .plus]), exponent: random.int(-22...22), significand: Decimal(bits)),
            Decimal(bits) * Decimal(bits) / 100, Decimal(string: "1.50")! + Decimal(string: "1.50")!,
            UUID(uuidString: "0123ABCD-4567-89EF-0A1B-FFEEDDCC0099")!,
        ]
        let value = random.pick(scalars)
        if let float = value as? Float, !float.isFinite, !showsPaths { return 0 }
        return value
    }

    private mutating func double() -> Double {
        if showsPaths, random.int(0...40) == 0 { return random.pick([.nan, .infinity, -.infinity]) }
        return random.double()
    }

    private mutating func text() -> String {
        let pieces = [
            "a", "plain words ", "\"", "\\", "/", "\n", "\t\r", "\u{8}\u{C}", "\0", "\u{1F}", "\u{7F}", "é", "😀",
            "\u{2028}",
        ]
        return (0..<random.int(0...9)).map { _ in random.pick(pieces) }.joined()
    }
}

extension SeededRandom {
    /// A finite number: of any bits, of few digits, or of many at a usual size.
    mutating func double() -> Double {
        let value =
            switch int(0...4) {
            case 0: Double(bitPattern: next())
            case 1: Double(int(-99_999...99_999)) / pow(10, Double(int(0...9)))
            case 2:
                pick([
                    0, -0.0, 0.5, 0.0001, 0.00009999, 1e15, 1e16, 0x1p53, 0x1p53 - 1, 0x1p51 + 0.5, 1e22,
                    .leastNonzeroMagnitude,
                ])
            case 3: Double(next() >> UInt64(int(11...60))) / Double(1 << int(0...12))
            default: Double.random(in: -1...1, using: &self) * pow(10, Double(int(-5...17)))
            }
        return value.isFinite ? value : 1
    }
}
