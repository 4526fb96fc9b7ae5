/// Hash tables for the two wide objects with plain keys that were searched last: a record, and one inside it.
struct WideObjects: ~Copyable {
    /// Not private: debug builds of Swift 6.3 crash on that in a noncopyable type.
    struct Searched: ~Copyable {
        /// The index of its event.
        var object: Int?
        /// The index of each value.
        var table: KeyTable = KeyTable()
        /// Hashing pays only once a model has asked for more than a few keys.
        var plainSearchesLeft: Int = 0
    }

    /// A narrower object is quicker to search from the front.
    static var minMembers: UInt32 { 13 }

    private var latest: Searched = Searched()
    private var earlier: Searched = Searched()

    /// As `EventView.firstMember`.
    @inline(__always)
    mutating func member(ofObjectAt object: Int, in events: EventView, withKey key: SearchKey) -> Int? {
        guard latest.object == object && latest.table.count > 0 || prepare(object, in: events) else {
            return events.firstMember(ofObjectAt: object, whereKey: key.matches)
        }
        return latest.table.entry(withHash: key.hash) { key.matches(events.text(of: events.key(ofValueAt: $0))) }
    }

    /// Makes the object the latest, and returns whether it has its table.
    @inline(never)
    private mutating func prepare(_ object: Int, in events: EventView) -> Bool {
        if latest.object != object { swap(&latest, &earlier) }
        if latest.object != object {
            (latest.object, latest.plainSearchesLeft) = (object, 2)
            latest.table.reset(capacity: 0)
        }
        guard latest.table.count == 0 else { return true }
        latest.plainSearchesLeft -= 1
        guard latest.plainSearchesLeft < 0 else { return false }
        latest.table.reset(capacity: Int(events[object].length))
        for index in events.children(ofValueAt: object) {
            latest.table.add(index, withHash: SearchKey(events.text(of: events.key(ofValueAt: index))).hash)
        }
        return true
    }
}
