/// The current key of each open object, saved before its text leaves the window, so that an error has a path.
struct OpenKeys {
    /// By depth, from 1. Entries for arrays and for closed containers are stale and never read.
    private var keys: [String] = []

    init(_ open: [Bookmark.Level]) {
        if !open.isEmpty { keys = [""] + open.map { $0.key ?? "" } }
    }

    /// Saves the keys among the events from `firstNewEvent` on.
    mutating func update(from window: Window, firstNewEvent: Int, nesting: borrowing Nesting) {
        var keyIndex = window.events.count - 1
        for depth in stride(from: nesting.depth, to: 0, by: -1) {
            guard keyIndex >= firstNewEvent else { return }
            if window[keyIndex].kind == .key {
                if keys.count <= depth { keys += repeatElement("", count: depth + 1 - keys.count) }
                keys[depth] = window.repairedString(of: window[keyIndex])
            }
            keyIndex = nesting[depth].openingEvent - window.firstEventNumber - 1
        }
    }

    /// The path of the innermost container, or with `isInsideValue`, of its next child.
    func path(nesting: borrowing Nesting, isInsideValue: Bool) -> [JSONPath.Component] {
        var path: [JSONPath.Component] = []
        for depth in stride(from: 1, through: nesting.depth, by: 1) {
            let frame = nesting[depth]
            let isInnermost = depth == nesting.depth
            if frame.isObject {
                if !isInnermost || frame.isAfterKey, depth < keys.count { path.append(.key(keys[depth])) }
            } else if !isInnermost || isInsideValue {
                path.append(.index(isInnermost ? frame.children : frame.children - 1))
            }
        }
        return path
    }
}
