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
    var brokenLines: BrokenLines = [:]

    var firstValueIndex: Int { events.lowerBound + (hasKeys ? 1 : 0) }

    /// The index of the value after the one at `index`.
    func valueIndex(after index: Int) -> Int {
        index + Int(window[index].span) + (hasKeys ? 1 : 0)
    }

    /// The step from the container to its value at `index`, which is the `position`th of the run.
    func step(toValueAt index: Int, position: Int) -> JSONPath.Component {
        hasKeys ? .key(window.repairedString(of: window[index - 1])) : .index(firstOrdinal + position)
    }

    /// Just the value at `index`, without its key.
    func value(at index: Int) -> Run {
        Run(window: window, events: index..<index + max(Int(window[index].span), 1), count: 1, large: large)
    }

    /// The same values in a window of their own, which does not keep the reader's from being reused.
    func detached() -> Run {
        Run(
            window: window.copy(events: events), events: 0..<events.count, count: count, firstOrdinal: firstOrdinal,
            hasKeys: hasKeys, large: large)
    }
}
