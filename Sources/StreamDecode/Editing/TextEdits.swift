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

/// The white space, commas and comments between the children of an array or object, and what becomes of them when the
/// children change. A comment is never dropped, and a new child is laid out like the last one.
struct ContainerLayout {
    let isObject: Bool
    /// The indices of the values.
    let children: [Int]
    private let window: Window
    /// The text before each child, and then that before the closing bracket.
    private var gaps: [[UInt8]] = []

    init(of container: Int, in window: Window) {
        (self.window, self.isObject) = (window, window[container].kind == .object)
        self.children = Array(window.view.children(ofValueAt: container))
        let starts = [window[container].tokenEnd] + children.map(window.view.endOffset)
        let ends = children.map(start) + [window.view.endOffset(ofValueAt: container) - 1]
        self.gaps = zip(starts, ends).map { [UInt8](copying: window.bytes(in: $0..<$1)) }
    }

    /// The offset of a child, which for a member is that of its key.
    func start(of child: Int) -> Int { (isObject ? window.view.key(ofValueAt: child) : window[child]).tokenStart }

    /// What stands between a new key and its value.
    var colon: [UInt8] {
        guard isObject, let last = children.last else { return Array(":".utf8) }
        let own = [UInt8](
            copying: window.bytes(in: window.view.key(ofValueAt: last).tokenEnd..<window[last].tokenStart))
        return own.hasComment ? Array(":".utf8) : own
    }

    /// The text before each of some children, and then that before the closing bracket.
    ///
    /// - Parameter positions: Where each child has stood, or nil for a new one.
    func gaps(around positions: [Int?]) -> [[UInt8]] {
        let (kept, separator) = (Set(positions.compactMap(\.self)), separator)
        var orphans = children.indices.dropFirst().filter { !kept.contains($0) && gaps[$0].hasComment }[...]
        func orphanedComments(before position: Int) -> [UInt8] {
            var text: [UInt8] = []
            while let first = orphans.first, first < position { text += gaps[orphans.removeFirst()].withoutComma }
            return text
        }
        var result: [[UInt8]] = []
        for position in positions {
            let own = position.flatMap { $0 > 0 ? gaps[$0] : nil }
            let orphaned = orphanedComments(before: position ?? 0)
            let comments = orphaned + (own?.hasComment == true ? own?.withoutComma ?? [] : [])
            if result.isEmpty {
                result.append((children.isEmpty ? [] : gaps[0]) + comments)
            } else {
                result.append(orphaned.isEmpty ? own ?? separator : ",".utf8 + comments)
            }
        }
        let (comments, tail) = (orphanedComments(before: .max), gaps[children.count])
        guard positions.isEmpty else { return result + [comments + tail] }
        let inside = (children.isEmpty ? [] : gaps[0]) + comments + tail.withoutComma
        return [inside.hasComment ? inside : []]
    }

    /// What comes before a new child that is not the first.
    private var separator: [UInt8] {
        guard let last = gaps.dropLast().last else { return Array(",".utf8) }
        if children.count > 1, !last.hasComment { return last }
        let space = last.reversed().prefix(while: \.isJSONWhitespace).reversed()
        return ",".utf8 + (space.isEmpty && colon.last == UInt8(ascii: " ") ? Array(" ".utf8) : Array(space))
    }
}

// Each of these is the text between two tokens.
extension [UInt8] {
    fileprivate var hasComment: Bool { contains(UInt8(ascii: "/")) }

    fileprivate var withoutComma: [UInt8] {
        var rest = self[...]
        while let byte = rest.popFirst() {
            if byte == UInt8(ascii: ",") { return Array(self[..<(rest.startIndex - 1)] + rest) }
            guard byte == UInt8(ascii: "/") else { continue }
            if rest.popFirst() == UInt8(ascii: "/") {
                rest = rest.drop { $0 != 0x0A && $0 != 0x0D }
            } else {
                while !rest.isEmpty, !rest.starts(with: "*/".utf8) { rest.removeFirst() }
                rest = rest.dropFirst(2)
            }
        }
        return self
    }
}
