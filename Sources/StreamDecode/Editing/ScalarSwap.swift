/// The quick way to change a text: some scalars are replaced, under the very keys that the model writes.
///
/// It needs no `KeyTrace` and no parsing. It knows no key rule either, so only reading the result shows that it is right.
struct ScalarSwap {
    private let new: Window
    /// The indices of each scalar in the text and in `new`.
    private var pairs: [(text: Int, new: Int)] = []

    /// Nil if the change is of any other kind.
    init?(in text: Window, from old: Window, to new: Window) {
        self.new = new
        guard old.events.count == new.events.count, add(in: text.view, at: 0, from: old.view, at: 0) else { return nil }
        pairs.sort { $0.text < $1.text }
    }

    /// Changes the window's text and events, and returns that text.
    func apply(to window: Window) throws -> OwnedBytes {
        var (changed, copied, shift) = ([UInt8](), window.origin.offset, 0)
        changed.reserveCapacity(window.text.count + new.text.count)
        for (position, pair) in pairs.enumerated() {
            let (before, after) = (window[pair.text], new[pair.new])
            changed += window.bytes(in: copied..<before.tokenStart)
            window.events[pair.text] = after.moved(by: before.tokenStart + shift - after.tokenStart)
            changed += new.view.writtenText(ofValueAt: pair.new)
            (copied, shift) = (before.tokenEnd, window[pair.text].tokenEnd - before.tokenEnd)
            let end = position + 1 < pairs.count ? pairs[position + 1].text : window.events.count
            for index in pair.text + 1..<end { window.events[index] = window[index].moved(by: shift) }
        }
        changed += window.bytes(in: copied..<window.endOffset)
        window.text.removeLast(window.text.count)
        try window.text.reserve(changed.count)
        changed.withBytes { window.text.append($0) }
        return OwnedBytes(changed)
    }

    /// Adds the changes in one value. The two things that the model has written have it at the same index.
    private mutating func add(in text: EventView, at place: Int, from old: EventView, at index: Int) -> Bool {
        let (new, before) = (new.view, old[index])
        guard before.kind == .object else {
            guard !before.kind.isContainer, !new[index].kind.isContainer, !text[place].kind.isContainer,
                !new.writtenText(ofValueAt: index).starts(with: EditRules.quotedMark)
            else { return false }
            pairs.append((place, index))
            return true
        }
        guard new[index].kind == .object, before.span == new[index].span, text[place].isPlainObject, !Stack.isNearlyFull
        else { return false }
        for child in old.children(ofValueAt: index) {
            let key = old.text(of: old.key(ofValueAt: child)).bytes
            guard new.key(ofValueAt: child).kind == .key, new[child].span == old[child].span,
                key.equals(new.text(of: new.key(ofValueAt: child)).bytes)
            else {
                return false
            }
            guard !old.writtenText(ofValueAt: child).equals(new.writtenText(ofValueAt: child)) else { continue }
            // Searching a wide object for each of many keys would take too long.
            guard pairs.count < 64,
                let member = text.firstMember(ofObjectAt: place, whereKey: { key.equals($0.bytes) }),
                !pairs.contains(where: { $0.text == member }), add(in: text, at: member, from: old, at: child)
            else { return false }
        }
        return true
    }
}
