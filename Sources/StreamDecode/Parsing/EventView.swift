/// A window's events with their text. All stepping from one value to another goes through here.
///
/// It borrows from the window, and is valid while that is neither changed nor released.
struct EventView {
    /// The indices of values that follow one another in a container.
    struct Siblings: Sequence, IteratorProtocol {
        fileprivate let events: BufferView<Event>
        fileprivate(set) var index: Int
        fileprivate(set) var count: Int
        fileprivate let keyEvents: Int

        var underestimatedCount: Int { count }
        var atEnd: Siblings { Siblings(events: events, index: index, count: 0, keyEvents: keyEvents) }

        @inline(__always)
        mutating func next() -> Int? {
            guard count > 0 else { return nil }
            defer { (index, count) = (index &+ Int(events[index].span) &+ keyEvents, count &- 1) }
            return index
        }
    }

    private let events: BufferView<Event>
    private let text: PaddedBytes
    /// The offset of the text in the document.
    private let textOffset: Int

    init(events: BufferView<Event>, text: PaddedBytes, textOffset: Int) {
        self.events = events
        self.text = text
        self.textOffset = textOffset
    }

    subscript(index: Int) -> Event { events[index] }

    /// The text of a scalar or key, without quotes. For a container it is meaningless.
    @inline(__always)
    func text(of event: Event) -> PaddedBytes {
        text.slice(at: event.offset &- textOffset, count: Int(event.length))
    }

    /// The whole value at `index`, with its quotes or brackets.
    @inline(__always)
    func writtenText(ofValueAt index: Int) -> Bytes {
        text.bytes.slice(events[index].tokenStart - textOffset..<endOffset(ofValueAt: index) - textOffset)
    }

    /// The key of the member whose value is at `index`.
    func key(ofValueAt index: Int) -> Event { events[index &- 1] }

    /// The events of the value at `index`, or just its opening while it is open.
    func range(ofValueAt index: Int) -> Range<Int> { index..<index + max(Int(events[index].span), 1) }

    /// The index after a whole value, or after any other single event.
    func index(passing index: Int) -> Int { events[index].kind.isEnd ? index + 1 : range(ofValueAt: index).upperBound }

    /// The index of the whole value whose last event is at `index`.
    func index(ofValueEndingAt index: Int) -> Int { index + 1 - Int(events[index].span) }

    /// The offset just past the whole value at `index`.
    func endOffset(ofValueAt index: Int) -> Int { events[lastIndex(ofValueAt: index)].tokenEnd }

    /// `count` values from the one at `index` on.
    @inline(__always)
    func siblings(from index: Int, count: Int, hasKeys: Bool) -> Siblings {
        Siblings(events: events, index: index, count: count, keyEvents: hasKeys ? 1 : 0)
    }

    /// The values in the whole array or object at `index`.
    @inline(__always)
    func children(ofValueAt index: Int) -> Siblings {
        let hasKeys = events[index].kind == .object
        return siblings(from: index &+ (hasKeys ? 2 : 1), count: Int(events[index].length), hasKeys: hasKeys)
    }

    /// The index of the first value in the whole object at `index` whose key, as it is written, passes a test.
    @inline(__always)
    func firstMember(ofObjectAt index: Int, whereKey matches: (PaddedBytes) -> Bool) -> Int? {
        var member = events.starting(at: index).starting(at: 1)
        for _ in 0..<events[index].length {
            if matches(text(of: member[0])) { return events.index(of: member) &+ 1 }
            member = member.starting(at: 1).starting(at: Int(member[1].span))
        }
        return nil
    }

    /// Whether a comma comes before some closing bracket of the whole value at `index`. Comments must be ruled out.
    @inline(__always)
    func hasTrailingComma(inValueAt index: Int) -> Bool {
        func followsComma(_ end: Int) -> Bool {
            var position = events[end].offset &- textOffset &- 1
            while text.bytes[position].isJSONWhitespace { position &-= 1 }
            return text.bytes[position] == UInt8(ascii: ",")
        }
        guard !events[index].isFlat else {
            return events[index].kind.isContainer && followsComma(lastIndex(ofValueAt: index))
        }
        return range(ofValueAt: index).contains { events[$0].kind.isEnd && followsComma($0) }
    }

    /// Closes the containers that the events from `start` on end, which were parsed into another buffer.
    func closeContainers(endedFrom start: Int) {
        var index = start
        while index < events.count {
            let event = events[index]
            if event.kind.isEnd, Int(event.span) <= index + 1 { events[index + 1 - Int(event.span)].close(with: event) }
            index = self.index(passing: index)
        }
    }

    @inline(__always)
    private func lastIndex(ofValueAt index: Int) -> Int { index &+ Int(events[index].span) &- 1 }
}
