/// Changes to some values of one JSON text, each named by the index of its event. All other bytes stay.
struct TextEdits {
    /// A child of a container that is put together anew.
    enum Child {
        case kept(Int)
        /// An element has no key.
        case new(key: String?, text: [UInt8])
    }

    var replacements: [Int: [UInt8]] = [:]
    var removals: Set<Int> = []
    /// The children that a container has now, where that is more than a removal.
    var children: [Int: [Child]] = [:]

    var isEmpty: Bool { replacements.isEmpty && removals.isEmpty && children.isEmpty }

    /// Adds children at the end of a container.
    mutating func append(_ added: [Child], to container: Int, in window: Window) {
        guard !added.isEmpty else { return }
        children[container, default: window.view.children(ofValueAt: container).map(Child.kept)] += added
    }

    /// The text of one of the window's values, with the changes.
    func applied(to window: Window, at index: Int = 0) throws -> [UInt8] {
        var writer = Writer(
            edits: self, window: window, changed: (Array(replacements.keys) + removals + children.keys).sorted())
        try writer.write(index)
        return writer.text
    }
}

private struct Writer {
    let edits: TextEdits
    let window: Window
    let changed: [Int]
    var text: [UInt8] = []

    mutating func write(_ index: Int) throws {
        if let replacement = edits.replacements[index] { return text += replacement }
        let (events, end) = (window.view, window.view.endOffset(ofValueAt: index))
        guard hasChange(index) else { return text += window.bytes(in: events[index].tokenStart..<end) }
        guard !Stack.isNearlyFull else { throw EncodingError.outOfStack(()) }
        let children = events.children(ofValueAt: index)
        if edits.children[index] != nil || !edits.removals.isEmpty && children.contains(where: edits.removals.contains)
        {
            return try rebuild(index)
        }
        var start = events[index].tokenStart
        for child in children where hasChange(child) {
            text += window.bytes(in: start..<events[child].tokenStart)
            try write(child)
            start = events.endOffset(ofValueAt: child)
        }
        text += window.bytes(in: start..<end)
    }

    /// Whether the value, or one inside it, has changed.
    private func hasChange(_ index: Int) -> Bool {
        var (low, high) = (0, changed.count)
        while low < high {
            let middle = (low + high) / 2
            if changed[middle] < index { low = middle + 1 } else { high = middle }
        }
        return low < changed.count && window.view.range(ofValueAt: index).contains(changed[low])
    }

    private mutating func rebuild(_ index: Int) throws {
        let layout = ContainerLayout(of: index, in: window)
        let wanted = (edits.children[index] ?? layout.children.map(TextEdits.Child.kept)).filter {
            if case .kept(let child) = $0 { !edits.removals.contains(child) } else { true }
        }
        let positions = Dictionary(uniqueKeysWithValues: zip(layout.children, 0...))
        let gaps = layout.gaps(around: wanted.map { if case .kept(let child) = $0 { positions[child] } else { nil } })
        text.append(UInt8(ascii: layout.isObject ? "{" : "["))
        for (child, gap) in zip(wanted, gaps) {
            text += gap
            switch child {
            case .kept(let child):
                text += window.bytes(in: layout.start(of: child)..<window[child].tokenStart)
                try write(child)
            case .new(let key, let value): text += (key.map { $0.quotedAsJSON.utf8 + layout.colon } ?? []) + value
            }
        }
        text += gaps[wanted.count]
        text.append(UInt8(ascii: layout.isObject ? "}" : "]"))
    }
}
