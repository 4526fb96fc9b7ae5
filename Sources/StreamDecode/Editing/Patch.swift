/// Applies the difference between two things that a model has written, `old` and `new`, to the text that it was read from.
struct Patch {
    private let root: Node
    private let trace: KeyTrace
    private var edits: TextEdits = TextEdits()
    /// The values that are taken out, each with what the model has written of it.
    private var removed: [(text: Node, old: Node)] = []
    private var addsContainer: Bool = false
    private var moved: MovedValues = MovedValues()

    init(of root: Node, trace: KeyTrace) {
        (self.root, self.trace) = (root, trace)
    }

    /// The changed text. Nil stands for a value that the model has not written.
    consuming func applying(from old: Node?, to new: Node?) throws -> [UInt8] {
        _ = try change(from: old, to: new, at: TextSpot(root, trace: trace))
        for (text, old) in removed where try addsContainer && TextSpot(text, trace: trace).hasUnreadKeys(besides: old) {
            try moved.add(text, writtenAs: old)
        }
        // A value may have been added before the place was reached that it came from.
        if !moved.isEmpty {
            edits = TextEdits()
            _ = try change(from: old, to: new, at: TextSpot(root, trace: trace))
        }
        return try edits.applied(to: root.context.run.window)
    }

    private mutating func newText(for new: Node) throws -> [UInt8] {
        addsContainer = addsContainer || new.kind.isContainer
        return try moved.text(for: new)
    }

    /// Returns the text that must be added to the container around the spot, if that has no value yet.
    private mutating func change(from old: Node?, to new: Node?, at spot: TextSpot) throws -> [UInt8]? {
        guard let model = new ?? old, old == nil || new == nil || old?.text.equals(model.text) == false else {
            return nil
        }
        guard !Stack.isNearlyFull else { throw EncodingError.outOfStack(()) }
        guard let text = spot.value else {
            guard spot.leadsElsewhere, model.kind == .object else { return try new.map { try newText(for: $0) } }
            return try object(of: changeMembers(from: old, to: new, at: spot))
        }
        let inner = try model.kind.isContainer ? text.embeddedValue ?? text : text
        let isOwn = old?.kind == model.kind && new != nil
        if model.kind.isContainer, inner.kind == model.kind,
            isOwn || trace.pathContainers.contains(KeyTrace.Place(inner))
        {
            try changeInside(text, holding: inner, from: old?.kind == model.kind ? old : nil, to: new, at: spot)
        } else if let new {
            try replace(text, from: old, to: new, at: spot)
        } else {
            edits.removals.formUnion(spot.allValues)
            removed.append((text, model))
        }
        return nil
    }

    /// - Parameter container: The text itself, or the JSON that it holds if it is a string.
    private mutating func changeInside(
        _ text: Node, holding container: Node, from old: Node?, to new: Node?, at spot: TextSpot
    ) throws {
        guard container.context === text.context else {
            let changed = try Patch(of: container, trace: trace).applying(from: old, to: new)
            guard !changed.withBytes(container.text.equals) else { return }
            return edits.replacements[text.index] = Array(String(decoding: changed, as: UTF8.self).quotedAsJSON.utf8)
        }
        if text.kind == .object {
            edits.append(try changeMembers(from: old, to: new, at: spot), to: text.index, in: text.context.run.window)
        } else if let old, let new, !trace.pathContainers.contains(KeyTrace.Place(text)) {
            try changeElements(of: text, from: old, to: new)
        } else {
            try changeRow(text, from: old, to: new, at: spot)
        }
    }

    private mutating func replace(_ text: Node, from old: Node?, to new: Node, at spot: TextSpot) throws {
        guard let old, old.kind == new.kind, old.kind.isContainer else {
            if let old { removed.append((text, old)) }
            return edits.replacements[text.index] = try newText(for: new)
        }
        // A lenient rule has read one shape as another, such as a lone value as an array.
        if old.kind == .array, old.event.length == 1, new.event.length == 1, text.kind == .object,
            old.childNodes[0].kind == .object,
            trace.questions[KeyTrace.Place(text)] != nil
        {
            _ = try change(from: old.childNodes[0], to: new.childNodes[0], at: TextSpot(text, trace: trace))
            return
        }
        guard try !spot.hasUnreadKeys(besides: old) else {
            throw new.refusalToEdit(
                "The text has this value in another shape, and writing it anew would lose keys that the model does not read."
            )
        }
        edits.replacements[text.index] = try newText(for: new)
    }

    /// Returns the members that are to be added.
    private mutating func changeMembers(from old: Node?, to new: Node?, at spot: TextSpot) throws -> [TextEdits.Child] {
        var (earlier, members, added) = (old?.childrenByName ?? [:], TextMembers(at: spot), [TextEdits.Child]())
        for (name, value) in new?.namedChildren ?? [] {
            let before = earlier.removeValue(forKey: name)
            guard before?.text.equals(value.text) != true,
                let text = try change(from: before, to: value, at: members.spot(for: name))
            else {
                continue
            }
            added.append(.new(key: name.key, text: text))
        }
        for (name, value) in earlier {
            _ = try change(from: value, to: nil, at: members.spot(for: name, withTwins: true))
        }
        return added
    }

    /// For an array that a model reads by its indices. What that has written as null, it has passed over.
    private mutating func changeRow(_ text: Node, from old: Node?, to new: Node?, at spot: TextSpot) throws {
        func values(of row: Node?) -> [Node?] { row?.childNodes.map { $0.kind == .null ? nil : $0 } ?? [] }
        let (before, after, places) = (values(of: old), values(of: new), text.childNodes)
        let null = Array("null".utf8)
        var added: [TextEdits.Child] = []
        for index in 0..<max(before.count, after.count) {
            let place = index < places.count ? places[index] : nil
            let missing = try change(
                from: index < before.count ? before[index] : nil, to: index < after.count ? after[index] : nil,
                at: spot.child(place) { $0 == .index(index) })
            if let place, edits.removals.remove(place.index) != nil { edits.replacements[place.index] = null }
            guard let missing else { continue }
            added +=
                repeatElement(.new(key: nil, text: null), count: index - places.count - added.count) + [
                    .new(key: nil, text: missing)
                ]
        }
        edits.append(added, to: text.index, in: text.context.run.window)
    }

    private mutating func changeElements(of text: Node, from old: Node, to new: Node) throws {
        let match = try ElementMatch(text: text, old: old, new: new, trace: trace)
        var children: [TextEdits.Child] = []
        removed += match.removed
        for element in match.elements {
            if let place = element.text, let new = element.new {
                _ = try change(from: element.old, to: new, at: TextSpot(place, trace: trace))
            }
            children.append(
                try element.text.map { .kept($0.index) }
                    ?? .new(key: nil, text: element.new.map { try newText(for: $0) } ?? []))
        }
        if !match.elements.map(\.text?.index).elementsEqual(text.children.map(Optional.some)) {
            edits.children[text.index] = children
        }
    }

    /// Nil if there are no members.
    private func object(of members: [TextEdits.Child]) throws -> [UInt8]? {
        try members.isEmpty ? nil : TextEdits(children: [0: members]).applied(to: Window(blank: .object))
    }
}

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
