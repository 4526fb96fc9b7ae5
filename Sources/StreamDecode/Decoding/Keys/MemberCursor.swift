/// Finds distinct keys in a plain object that most likely has them in the order in which they are asked for.
///
/// Each search starts after the last match. That cannot miss the first of two equal keys, since every member before
/// there has either matched another key or left its bit in `passedKeys`.
struct MemberCursor {
    /// The index of a key's event, or `end`.
    private var next: Int
    private let end: Int
    /// A bit for each key that was passed without a match.
    private var passedKeys: UInt64 = 0

    /// For an object that cannot be searched by the bytes of its keys.
    static var undecided: MemberCursor { MemberCursor(next: 0, end: 0, passedKeys: .max) }

    /// Up to this many, a search from the front costs less than `find`.
    static var fewMembers: Int { 8 }

    var comparesBytes: Bool { end != 0 }

    /// The usual search: nil unless no member has been passed, and the next one has this key or there is none.
    @inline(__always)
    mutating func findNext(_ key: LiteralKey, in events: EventView) -> Lookup? {
        guard passedKeys == 0 else { return nil }
        guard next < end else { return .absent }
        guard key.matches(events.text(of: events[next]).bytes) else { return nil }
        let value = next &+ 1
        next = value &+ Int(events[value].span)
        return .found(value)
    }

    /// Undecided if the key may be among those that were passed.
    @inline(__always)
    mutating func find(_ key: LiteralKey, in events: EventView) -> Lookup {
        if passedKeys & Self.bit(of: key.bytes) != 0 { return .undecided }
        var (member, passed) = (next, passedKeys)
        while member < end {
            let (written, value) = (events.text(of: events[member]).bytes, member &+ 1)
            member = value &+ Int(events[value].span)
            if key.matches(written) {
                (next, passedKeys) = (member, passed)
                return .found(value)
            }
            if !written.isEmpty { passed |= Self.bit(of: written) }
        }
        return .absent
    }

    @inline(__always)
    private static func bit(of key: Bytes) -> UInt64 {
        1 &<< (key.count &* 5 &+ Int(key[0]) &* 3 &+ Int(key[key.count &- 1]))
    }
}

extension MemberCursor {
    /// For an object that `Members.isPlain`.
    @inline(__always)
    init(_ object: Node) {
        self.init(next: object.index &+ 1, end: object.index &+ Int(object.event.span) &- 1)
    }
}

/// Hash tables for the two wide objects with plain keys that were searched last: a record, and one inside it.
struct WideObjects: ~Copyable {
    /// A narrower object is quicker to search from the front.
    static var minMembers: UInt32 { 13 }

    // An object is named by the index of its event, and so is each value in a table.
    private var object: Int = -1
    private var table: KeyTable = KeyTable()
    private var earlierObject: Int = -1
    private var earlierTable: KeyTable = KeyTable()
    /// The last object that was searched without a table, and how often.
    private var newcomer: (object: Int, searches: Int) = (-1, 0)

    /// Finds the first member with this key.
    @inline(always)
    static func find(_ key: SearchKey, inObjectAt index: Int, of context: RunContext) -> Lookup {
        guard context.wideObjects.object == index || switchTable(to: index, of: context) else {
            return Lookup(context.events.firstMember(ofObjectAt: index, whereKey: key.matches))
        }
        let events = context.events
        return Lookup(
            context.wideObjects.table.entry(withHash: key.hashOfEnds) {
                key.matches(events.text(of: events.key(ofValueAt: $0)))
            })
    }

    /// Like the `find` above, compiled for a short key, whose parts fit the registers of a call.
    static func find(count: Int, head: UInt64, tail: UInt64, inObjectAt index: Int, of context: RunContext) -> Lookup {
        find(SearchKey(count: count, head: head, tail: tail), inObjectAt: index, of: context)
    }

    /// It is a separate function, so that a search need not copy the events to the stack.
    @inline(never)
    private static func switchTable(to index: Int, of context: RunContext) -> Bool {
        context.wideObjects.switchTable(to: index, in: context.events)
    }

    /// Returns false for an object's first two searches: hashing pays only if a model asks for more.
    private mutating func switchTable(to index: Int, in events: EventView) -> Bool {
        if earlierObject != index {
            newcomer = (index, newcomer.object == index ? newcomer.searches + 1 : 1)
            guard newcomer.searches > 2 else { return false }
            earlierObject = index
            earlierTable.fill(with: events.children(ofValueAt: index)) {
                SearchKey(events.text(of: events.key(ofValueAt: $0))).hashOfEnds
            }
        }
        swap(&object, &earlierObject)
        swap(&table, &earlierTable)
        return true
    }
}
