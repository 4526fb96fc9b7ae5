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
