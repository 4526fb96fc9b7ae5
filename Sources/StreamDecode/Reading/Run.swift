/// Values that follow one another in a container and lie whole in one window; or a single large container, of which
/// the window holds only the opening.
struct Run {
    let window: Window
    /// In an object these include each value's key.
    let events: Range<Int>
    let count: Int
    /// How many siblings come before the first value.
    var firstOrdinal: Int = 0
    var hasKeys: Bool = false
    var large: LargeContainer?
    /// Whether its values are objects whose text has more members than can be read.
    var lacksMembers: Bool = false

    var firstValueIndex: Int { events.lowerBound + (hasKeys ? 1 : 0) }

    /// The index of each value.
    var values: EventView.Siblings { window.view.siblings(from: firstValueIndex, count: count, hasKeys: hasKeys) }

    /// The first `firstCount` values, and the others, of which there must be one.
    func split(after firstCount: Int) -> (Run, Run) {
        var rest = values
        for _ in 0..<firstCount { _ = rest.next() }
        let cut = rest.index - (hasKeys ? 1 : 0)
        return (
            Run(
                window: window, events: events.lowerBound..<cut, count: firstCount, firstOrdinal: firstOrdinal,
                hasKeys: hasKeys),
            Run(
                window: window, events: cut..<events.upperBound, count: rest.count,
                firstOrdinal: firstOrdinal + firstCount, hasKeys: hasKeys)
        )
    }

    /// The same values in a window of their own, which does not keep the reader's from being reused.
    func detached() throws -> Run {
        Run(
            window: try window.copy(events: events), events: 0..<events.count, count: count, firstOrdinal: firstOrdinal,
            hasKeys: hasKeys, large: large)
    }
}

extension Run {
    /// The one value that a window holds.
    init(wholeOf window: Window) {
        self.init(window: window, events: 0..<window.events.count, count: 1)
    }
}
