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

    /// As `EventView.firstMember`.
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

    /// The same, compiled for a short key, whose parts fit the registers of a call.
    static func find(count: Int, head: UInt64, tail: UInt64, inObjectAt index: Int, of context: RunContext) -> Lookup {
        find(SearchKey(count: count, head: head, tail: tail), inObjectAt: index, of: context)
    }

    /// Apart, so that a search need not copy the events to the stack.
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
