/// The keys of a `@Mappable` model. Asking for all of them at once leaves its reader as quick as it is without an audit.
final class DeclaredKeys {
    private let keys: [String]
    /// The same for the plain search, and nil where a key is too long for that.
    private let shortKeys: [SearchKey?]

    /// Nil for more keys than a word has bits.
    init?(_ keys: [String]) {
        guard 1...64 ~= keys.count else { return nil }
        (self.keys, self.shortKeys) = (keys, keys.map { SearchKey(short: $0) })
    }

    /// - Parameter object: One that `Members.isPlain`, but for being inspected.
    func ask(in object: Node, for audit: KeyAudit) throws {
        let (events, asked) = (object.context.events, try audit.askedKeys(around: object))
        var (found, next): (UInt64, Int) = (0, 0)
        for member in object.children {
            let text = events.text(of: events.key(ofValueAt: member))
            // The key after the last is the most likely.
            for _ in shortKeys.indices {
                let position = next
                next = next &+ 1 == shortKeys.count ? 0 : next &+ 1
                guard shortKeys[position]?.matches(text) ?? keys[position].withBytes(text.bytes.equals) else {
                    continue
                }
                if found & 1 &<< position == 0 { asked[member].insert(.isAsked) }
                found |= 1 &<< position
                break
            }
        }
        guard found.nonzeroBitCount < object.event.length else { return audit.pass(object, among: asked) }
        _ = try audit.open(object)
        for position in keys.indices where found & 1 &<< position == 0 {
            asked.note(absent: keys[position], in: object.index)
        }
    }
}
