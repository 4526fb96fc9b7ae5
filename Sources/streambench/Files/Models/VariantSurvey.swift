import StreamDecode

/// Reads a file again, once the tags are known, to learn what goes with each tag.
///
/// It makes no shapes as it goes. It tallies those of the first survey anew, apart for each variant.
struct VariantSurvey {
    /// What was seen in the objects of one variant, or outside any.
    private final class Tallies {
        var values: [ObjectIdentifier: Tally] = [:]
        var objectCounts: [ObjectIdentifier: Int] = [:]
        /// The shapes that `finish` has made of them.
        var made: [ObjectIdentifier: ObjectShape] = [:]

        func absorb(_ other: Tallies) {
            for (shape, tally) in other.values { values[shape, default: Tally()].absorb(tally) }
            objectCounts.merge(other.objectCounts, uniquingKeysWith: +)
        }
    }

    private struct OpenContainer {
        let object: ObjectShape?
        let offset: Int
        /// A tagged object has its own, since its tag may come last.
        let tallies: Tallies
        var next: Shape?
        let tagKey: String?
        var isAtTag: Bool = false
        var tag: String?
    }

    /// This bounds the memory.
    private static let maxTallies: Int = 30_000

    private let root: Shape
    private let tagKeys: [ObjectIdentifier: String]
    private let outside: Tallies = Tallies()
    private var variants: [ObjectIdentifier: [(tag: String, tallies: Tallies)]] = [:]
    private var open: [OpenContainer] = []
    private var tallyCount: Int = 0
    /// Set when there are too many, or the file is not what it was.
    private var hasGivenUp: Bool = false
    private var enums: [ObjectIdentifier: ObjectShape] = [:]

    /// - Parameter tagKeys: By the objects that they are the tags of.
    init(_ root: Shape, tagKeys: [ObjectIdentifier: String]) {
        (self.root, self.tagKeys) = (root, tagKeys)
    }

    mutating func add(_ event: JSONEvent, at offset: Int) {
        guard !hasGivenUp else { return }
        switch event {
        case .key(let key): add(key: key)
        case .endObject, .endArray: close()
        default: add(value: event, at: offset)
        }
    }

    /// The shape with its variants, or that of the first survey if they could not be had.
    mutating func finish() -> Shape {
        hasGivenUp || !open.isEmpty ? root : shape(for: root, in: outside) ?? root
    }

    private mutating func add(key: String) {
        let last = open.count - 1
        open[last].next = open[last].object?.field(key)
        open[last].isAtTag = key == open[last].tagKey
        guard let field = open[last].next else { return hasGivenUp = true }
        open[last].tallies.values[ObjectIdentifier(field), default: Tally()].addPresence(inObjectAt: open[last].offset)
    }

    private mutating func add(value event: JSONEvent, at offset: Int) {
        guard let shape = open.isEmpty ? root : open.last?.next else { return hasGivenUp = true }
        var tallies = open.last?.tallies ?? outside
        tallies.values[ObjectIdentifier(shape), default: Tally()].add(event)
        switch event {
        case .string(let text) where open.last?.isAtTag == true:
            if open.last?.tag == nil { open[open.count - 1].tag = text }
        case .startArray:
            open.append(OpenContainer(object: nil, offset: offset, tallies: tallies, next: shape.element, tagKey: nil))
        case .startObject:
            guard let object = shape.object else { return hasGivenUp = true }
            let tagKey = tagKeys[ObjectIdentifier(object)]
            if tagKey != nil { tallies = Tallies() }
            tallies.objectCounts[ObjectIdentifier(object), default: 0] += 1
            open.append(OpenContainer(object: object, offset: offset, tallies: tallies, tagKey: tagKey))
        default: break
        }
    }

    private mutating func close() {
        let container = open.removeLast()
        guard container.tagKey != nil, let object = container.object.map(ObjectIdentifier.init) else { return }
        guard let tag = container.tag else { return hasGivenUp = true }
        if let known = variants[object]?.first(where: { $0.tag == tag })?.tallies {
            tallyCount -= known.values.count
            known.absorb(container.tallies)
            tallyCount += known.values.count
        } else {
            variants[object, default: []].append((tag, container.tallies))
            tallyCount += container.tallies.values.count
        }
        hasGivenUp = tallyCount > Self.maxTallies
    }

    /// Once it has finished: the objects of the first survey for which a struct serves better.
    var needlessTags: [ObjectIdentifier] { enums.filter { !$0.value.variantsReallyDiffer }.map(\.key) }

    // MARK: From tallies to shapes

    private mutating func shape(for original: Shape, in tallies: Tallies) -> Shape? {
        guard let tally = tallies.values.removeValue(forKey: ObjectIdentifier(original)) else { return nil }
        let shape = Shape()
        (shape.tally, shape.evidence, shape.vocabulary, shape.places) = (
            tally, nil, original.vocabulary, original.places
        )
        shape.element = original.element.flatMap { self.shape(for: $0, in: tallies) }
        if tally[.object] > 0, let object = original.object {
            shape.object =
                tagKeys[ObjectIdentifier(object)].map { tagged(object, by: $0) }
                ?? self.object(for: object, in: tallies)
        }
        return shape
    }

    private mutating func object(for original: ObjectShape, in tallies: Tallies) -> ObjectShape {
        let identity = ObjectIdentifier(original)
        if let made = tallies.made[identity] { return made }
        let object = ObjectShape()
        (tallies.made[identity], object.origin, object.count) = (object, original, tallies.objectCounts[identity] ?? 0)
        object.member = original.member.flatMap { shape(for: $0, in: tallies) }
        for (key, field) in original.fields where key != tagKeys[identity] {
            guard let own = shape(for: field, in: tallies) else { continue }
            // What every variant has gets one type in all, so that the enum can have it as a property.
            if tagKeys[identity] != nil, field.tally.presence == original.count,
                field.withElements.allSatisfy({ $0.object == nil && $0.tally.kinds.count <= 1 })
            {
                own.tally.widen(to: field.tally)
                own.element = field.element
            }
            object.addField(key, own)
        }
        return object
    }

    private mutating func tagged(_ original: ObjectShape, by key: String) -> ObjectShape {
        if let made = enums[ObjectIdentifier(original)] { return made }
        let tagged = ObjectShape()
        (enums[ObjectIdentifier(original)], tagged.origin, tagged.count) = (tagged, original, original.count)
        tagged.tagged = (
            key, (variants[ObjectIdentifier(original)] ?? []).map { ($0.tag, object(for: original, in: $0.tallies)) }
        )
        return tagged
    }
}
