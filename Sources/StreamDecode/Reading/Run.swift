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
    /// The errors behind the `brokenLine` events among the values.
    var brokenLines: Parser.BrokenLines = [:]

    var firstValueIndex: Int { events.lowerBound + (hasKeys ? 1 : 0) }

    /// The index of each value.
    var values: EventView.Siblings { window.view.siblings(from: firstValueIndex, count: count, hasKeys: hasKeys) }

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
