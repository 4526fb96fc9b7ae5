// For the nodes of a text that lies whole in its window.
extension Node {
    /// Tells a child from the others of its container. An element has only its position.
    struct ChildName: Hashable {
        let key: String?
        /// How many children before it have the same key.
        let occurrence: Int
    }

    var text: Bytes { context.events.writtenText(ofValueAt: index) }

    var childNodes: [Node] { kind.isContainer ? children.map(at) : [] }

    var namedChildren: [(name: ChildName, value: Node)] {
        var counts: [String?: Int] = [:]
        return childNodes.map { child in
            let key = kind == .object ? child.keyToken.repairedString : nil
            defer { counts[key, default: 0] += 1 }
            return (ChildName(key: key, occurrence: counts[key] ?? 0), child)
        }
    }

    var childrenByName: [ChildName: Node] {
        Dictionary(uniqueKeysWithValues: namedChildren.map { ($0.name, $0.value) })
    }

    /// The text of a value that a model has written, to be put into a document.
    func newText() throws -> [UInt8] {
        let (text, mark) = ([UInt8](copying: text), EditRules.quotedMark)
        guard text.indices.contains(where: { text[$0] == UInt8(ascii: "\"") && text[$0...].starts(with: mark) }) else {
            return text
        }
        throw refusalToEdit(
            "A date or number has changed to one that the decoder which has read this text would not read back.")
    }

    /// The error for a value that a model has written.
    func refusalToEdit(_ message: String) -> EncodingError {
        .invalidValue((), EncodingError.Context(codingPath: codingPath, debugDescription: message))
    }
}
