/// The arrays and objects that a change has taken out of one place of a text, in case that it puts them into another. Each
/// has keys that the model does not read, which must move with it.
struct MovedValues {
    /// An object with an id, whatever has become of its other values.
    private struct Identity: Hashable {
        let id: JSONValue
        let keys: Set<String?>

        init?(of written: Node) throws {
            let members = written.namedChildren
            guard let id = members.first(where: { $0.name.key == "id" }) else { return nil }
            (self.id, self.keys) = (try JSONValue(id.value), Set(members.map(\.name.key)))
        }
    }

    /// By what the model has written of each. Nil where several different texts have that.
    private var texts: [JSONValue: [UInt8]?] = [:]
    private var identities: Set<Identity> = []

    var isEmpty: Bool { texts.isEmpty }

    mutating func add(_ text: Node, writtenAs old: Node) throws {
        let (value, bytes) = (try JSONValue(old), [UInt8](copying: text.text))
        texts.updateValue(texts[value] ?? bytes == bytes ? bytes : nil, forKey: value)
        if let identity = try Identity(of: old) { identities.insert(identity) }
    }

    /// The text for a value that a model has written and that is new in its place.
    func text(for new: Node) throws -> [UInt8] {
        let text = try new.newText()
        guard !isEmpty, new.kind.isContainer else { return text }
        var edits = TextEdits()
        try replaceMoved(in: new, by: &edits)
        return try edits.applied(to: new.context.run.window, at: new.index)
    }

    private func replaceMoved(in new: Node, by edits: inout TextEdits) throws {
        guard new.kind.isContainer else { return }
        try new.checkStack()
        let known = texts[try JSONValue(new)]
        if case let text?? = known { return edits.replacements[new.index] = text }
        guard known == nil, try Identity(of: new).map(identities.contains) != true else {
            throw new.refusalToEdit(
                "This value seems to have moved here, but it has changed too or was in several places, so the keys that the model does not "
                    + "read could be lost. Write the move first, and then the change.")
        }
        for child in new.childNodes { try replaceMoved(in: child, by: &edits) }
    }
}
