/// Finds the text of each element that a model has written. The model may have put its elements in another order than the
/// text, as a `Set` does, or have left some out.
struct ElementTexts {
    /// A scalar, or a scalar member of an object.
    private struct Clue: Hashable {
        let key: String?
        let value: JSONValue
    }

    private let texts: [Node]
    /// The positions of the texts that have each clue, from the last to the first.
    private var candidates: [Clue?: [Int]] = [:]
    private var isTaken: [Bool]

    private init(_ texts: [Node]) throws {
        (self.texts, self.isTaken) = (texts, texts.map { _ in false })
        for position in texts.indices.reversed() {
            for clue in try Self.clues(of: texts[position]) + [nil] { candidates[clue, default: []].append(position) }
        }
    }

    /// Nil if there are too few.
    static func texts(of written: [Node], among texts: [Node]) throws -> [Node]? {
        guard written.count <= texts.count else { return nil }
        let inOrder = Array(texts.prefix(written.count))
        if try zip(written, texts).allSatisfy({ try $0.agrees(with: $1) }) { return inOrder }
        var (search, found) = (try ElementTexts(texts), [Node]())
        for element in written {
            // A value that the model spells in another way, such as a date, agrees with no text.
            guard let text = try search.take(textOf: element) else { return inOrder }
            found.append(text)
        }
        return found
    }

    private mutating func take(textOf element: Node) throws -> Node? {
        let rarest = try Self.clues(of: element).filter { candidates[$0] != nil }.min {
            candidates[$0]?.count ?? 0 < candidates[$1]?.count ?? 0
        }
        while let last = candidates[rarest]?.last, isTaken[last] { candidates[rarest]?.removeLast() }
        guard
            let position = try candidates[rarest]?.last(where: { try !isTaken[$0] && element.agrees(with: texts[$0]) })
        else { return nil }
        isTaken[position] = true
        return texts[position]
    }

    private static func clues(of element: Node) throws -> [Clue] {
        guard element.kind.isContainer else { return [Clue(key: nil, value: try element.scalarValue)] }
        return try element.namedChildren.filter { !$0.value.kind.isContainer }.map {
            Clue(key: $0.name.key ?? "", value: try $0.value.scalarValue)
        }
    }
}

extension Node {
    /// A string of digits counts as the number that a model may have read it as.
    var scalarValue: JSONValue {
        get throws {
            if kind == .string, let number = token.text.string.flatMap(Int.init) { return .number(JSONNumber(number)) }
            return try JSONValue(allowing(.replacesUnicode))
        }
    }

    /// Whether a text has all that this value has, wherever the two have the same key.
    fileprivate func agrees(with other: Node) throws -> Bool {
        guard !text.equals(other.text) else { return true }
        guard kind.isContainer else { return try !other.kind.isContainer && scalarValue == other.scalarValue }
        guard kind == other.kind else { return false }
        try checkStack()
        let others = other.childrenByName
        return try namedChildren.allSatisfy { name, child in try others[name].map(child.agrees) ?? true }
    }
}
