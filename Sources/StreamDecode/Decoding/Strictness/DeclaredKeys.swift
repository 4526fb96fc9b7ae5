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
