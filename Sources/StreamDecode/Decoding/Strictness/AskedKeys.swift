/// Which members of a run's objects the models have asked for.
final class AskedKeys {
    /// What is known about the value at one index.
    struct Marks: OptionSet, BitwiseCopyable {
        let rawValue: UInt8

        /// A model has asked for this member.
        static var isAsked: Marks { Marks(rawValue: 1 << 0) }
        /// A model has asked for every member of this object.
        static var isReadWhole: Marks { Marks(rawValue: 1 << 1) }
        /// This object has passed the audit.
        static var hasPassed: Marks { Marks(rawValue: 1 << 2) }
    }

    /// An object that waits for the audit.
    struct Opening: BitwiseCopyable {
        let index: Int
        /// By the audit's clock.
        let time: Int
        /// How many keys were `absent` before it.
        let absentCount: Int
    }

    @exclusivity(unchecked) var opened: GrowingBuffer<Opening> = GrowingBuffer()
    /// The keys that were asked for in vain. One of them is what an unknown key is likely to have been meant as.
    @exclusivity(unchecked) var absent: [(object: Int, key: String)] = []
    /// The members of a large object lie in other runs, so they are known by their offsets.
    var askedOffsets: Set<Int> = []
    /// Whether the audit has the run among its own.
    @exclusivity(unchecked) var isListed: Bool = false

    private let firstIndex: Int
    @exclusivity(unchecked) private var marks: GrowingBuffer<Marks> = GrowingBuffer()

    init(among events: Range<Int>) throws(OutOfMemory) {
        self.firstIndex = events.lowerBound
        try marks.reserve(events.count)
        marks.append(repeating: [], count: events.count)
    }

    subscript(index: Int) -> Marks {
        @inline(__always) get { marks[index &- firstIndex] }
        @inline(__always) set { marks[index &- firstIndex] = newValue }
    }

    /// - Parameter member: Nil if the object lacks the key.
    func note(_ key: String, foundAt member: Node?, in object: Node) {
        guard let member else { return note(absent: key, in: object.index) }
        if object.isLarge { askedOffsets.insert(member.event.offset) } else { self[member.index].insert(.isAsked) }
    }

    func note(absent key: String, in object: Int) {
        absent.append((object, key))
    }

    /// Only one member wins a key, so the keys of such an object are unique too.
    func hasAskedForAll(in object: Node) -> Bool {
        !object.isLarge && object.children.allSatisfy { self[$0].contains(.isAsked) }
    }

    func hasAsked(for member: Node, of object: Node) -> Bool {
        object.isLarge ? askedOffsets.contains(member.event.offset) : self[member.index].contains(.isAsked)
    }

    /// Searches a plain object, and notes the question.
    @inline(always)
    static func find(_ key: SearchKey, inObjectAt index: Int, of context: RunContext) -> Lookup {
        let lookup =
            context.events[index].length >= WideObjects.minMembers
            ? WideObjects.find(key, inObjectAt: index, of: context)
            : Lookup(context.events.firstMember(ofObjectAt: index, whereKey: key.matches))
        guard case .found(let member) = lookup else { return note(absent: key, in: index, of: context) }
        context.borrowedAskedKeys?.with { $0[member].formUnion(.isAsked) }
        return lookup
    }

    /// Like the `find` above, compiled for a short key, whose parts fit the registers of a call.
    @inline(never)
    static func find(count: Int, head: UInt64, tail: UInt64, inObjectAt index: Int, of context: RunContext) -> Lookup {
        find(SearchKey(count: count, head: head, tail: tail), inObjectAt: index, of: context)
    }

    @inline(never)
    private static func note(absent key: SearchKey, in object: Int, of context: RunContext) -> Lookup {
        // A few other keys are equal to an ASCII one.
        guard key.isASCII else { return .undecided }
        context.askedKeys?.note(absent: key.text, in: object)
        return .absent
    }
}

extension Node {
    /// Nil unless the keys of this value are to be audited. They are not for a decoder that a model has stored.
    var audit: KeyAudit? { facts.contains(.isInspected) && session.notesFailures ? session.audit : nil }

    func askForAllKeys() throws {
        guard kind == .object, let audit else { return }
        try audit.open(self)
        context.askedKeys?[index].insert(.isReadWhole)
    }

    /// For a value whose text is taken whole. It may be passed on to a reader that takes the last of two equal keys.
    func askForAllKeysInside() throws {
        guard kind.isContainer, audit != nil else { return }
        try askForAllKeys()
        guard session.rules.strictness.contains(.uniqueKeys) else { return }
        try checkStack()
        var children = try ChildCursor(self, bytesPerChild: 0)
        while let child = try children.next() { try child.askForAllKeysInside() }
    }
}

/// The keys of a `@Mappable` model. Asking for all of them at once leaves its reader as quick as it is without an audit.
struct DeclaredKeys: ~Copyable {
    private let keys: [String]
    /// The same for the plain search, and empty where a key is too long for that.
    private var shortKeys: GrowingBuffer<(count: Int, head: UInt64, tail: UInt64)> =
        GrowingBuffer()

    var isEmpty: Bool { shortKeys.count == 0 }

    /// It is empty for more keys than a word has bits.
    init(_ declared: [String]) {
        self.keys = declared.count <= 64 ? declared : []
        for key in keys.map({ SearchKey(short: $0) }) {
            shortKeys.append((key?.count ?? 0, key?.head ?? 0, key?.tail ?? 0))
        }
    }

    /// - Parameter object: One that `Members.isPlain`, but for being inspected.
    func ask(in object: Node, for audit: KeyAudit) throws {
        if find(in: object, then: { _ in }).nonzeroBitCount == object.event.length { return try audit.pass(object) }
        try audit.open(object)
        guard let asked = object.context.askedKeys else { return }
        let found = find(in: object) { asked[$0].insert(.isAsked) }
        for position in keys.indices where found & 1 &<< position == 0 {
            asked.note(absent: keys[position], in: object.index)
        }
    }

    /// Returns a bit for each key that the object has, and calls `note` with the first member that has it.
    @inline(__always)
    private func find(in object: Node, then note: (Int) -> Void) -> UInt64 {
        let events = object.context.events
        var (found, next): (UInt64, Int) = (0, 0)
        for member in object.children {
            let text = events.text(of: events.key(ofValueAt: member))
            // The key after the last is the most likely.
            for _ in 0..<shortKeys.count {
                let (position, parts) = (next, shortKeys[next])
                let key = SearchKey(count: parts.count, head: parts.head, tail: parts.tail)
                next = next &+ 1 == shortKeys.count ? 0 : next &+ 1
                guard key.count > 0 ? key.matches(text) : matches(text, longKeyAt: position) else { continue }
                if found & 1 &<< position == 0 { note(member) }
                found |= 1 &<< position
                break
            }
        }
        return found
    }

    @inline(never)
    private func matches(_ text: PaddedBytes, longKeyAt position: Int) -> Bool {
        keys[position].withBytes(text.bytes.equals)
    }
}
