/// Makes the text of an `Editable` that may have changed.
///
/// The change is the difference between what the model wrote when it was read, and what it writes now. That is applied to
/// the text, and the result is read and written once more to see that it is right.
///
/// One thread at a time uses an editor, which `EditSettings` ensures.
final class Editor: @unchecked Sendable {
    private static var maxKeptBytes: Int { 256 << 10 }

    private var reading: Session
    private var writing: EncodingSession
    private let place: EditSettings.Place
    private let parser: Parser
    /// These keep their memory: the text, and what the model wrote before and after the change.
    private var text: Window = Window(origin: TextPosition())
    private let old: Window = Window(origin: TextPosition())
    private let new: Window = Window(origin: TextPosition())

    init(reading: Session, writing: EncodingSession, place: EditSettings.Place) {
        (self.reading, self.writing, self.place) = (reading, writing, place)
        var options = ReadingOptions.anyText
        options.isUsersText = false
        self.parser = Parser(framing: .document, offset: 0, options: options)
    }

    /// False if a model has stored its decoder or encoder, or much memory is held.
    func canBeReused() -> Bool {
        isKnownUniquelyReferenced(&reading) && isKnownUniquelyReferenced(&writing) && !reading.hasFinalError
            && text.text.capacity + writing.tokens.buffer.capacity <= Self.maxKeptBytes
    }

    /// Lends the text that a model writes.
    func write<Result>(_ value: some Encodable, then body: (Bytes) throws -> Result) throws -> Result {
        writing.hasOrderedKeys = false
        try writing.writeRoot { try writing.write(value) }
        return try body(writing.tokens.buffer.bytes)
    }

    func text<Value: Codable>(of original: Original, changedTo value: Value) throws -> OwnedBytes {
        let before = try original.written.get()
        let hasChanged = try write(value) { after in
            guard !before.withBytes(after.equals) else { return false }
            try before.withBytes { try parse($0, into: old) }
            try parse(after, into: new)
            return true
        }
        guard hasChanged else { return original.text }
        let hasOrderedKeys = writing.hasOrderedKeys
        // Most changes are only to scalars, under the keys that the model writes. Reading back shows whether that was so.
        try load(original)
        if let swap = ScalarSwap(in: text, from: old, to: new), let changed = try? swap.apply(to: text),
            (try? write(read(Value.self, at: original.location), then: new.text.bytes.equals)) == true
        {
            return changed
        }
        let changed = try patch(original, as: Value.self)
        try changed.withBytes { try parse($0, into: emptyText()) }
        try check(Value.self, at: original.location, keepingOrder: hasOrderedKeys)
        return OwnedBytes(changed)
    }

    private func patch(_ original: Original, as type: (some Decodable).Type) throws -> [UInt8] {
        try load(original)
        let (root, trace) = (root(at: original.location), KeyTrace())
        (reading.keyTrace, reading.isProvisional) = (trace, true)
        defer { (reading.keyTrace, reading.isProvisional) = (nil, false) }
        _ = try read(type, from: root.adding(.isInspected))
        return try Patch(of: root, trace: trace).applying(from: node(of: old), to: node(of: new))
    }

    /// Throws unless the text is read as the new value.
    private func check(_ type: (some Codable).Type, at location: Location, keepingOrder: Bool) throws {
        func readBack(into window: Window) throws {
            try write(read(type, at: location)) { try parse($0, into: window) }
        }
        try readBack(into: old)
        guard !old.text.bytes.equals(new.text.bytes) else { return }
        // A default such as `UUID()` is another in each reading, and says nothing about the text.
        let again = Window(origin: TextPosition())
        try readBack(into: again)
        guard
            let place = try node(of: new).firstDifference(
                from: node(of: old), confirmedBy: node(of: again), keepingOrder: keepingOrder)
        else { return }
        throw place.refusalToEdit(
            "The decoder that has read this text would not read the changed text as the new value.")
    }

    private func read<Value: Decodable>(_ type: Value.Type, at location: Location) throws -> Value {
        do { return try read(type, from: root(at: location)) } catch let error as DecodingError {
            throw EncodingError.invalidValue(
                (),
                .init(
                    codingPath: Array(error.context?.codingPath.dropFirst(location.components.count) ?? []),
                    debugDescription: "The decoder that has read this text could not read the changed text.",
                    underlyingError: error))
        }
    }

    private func read<Value: Decodable>(_ type: Value.Type, from root: Node) throws -> Value {
        defer { reading.forgetDocument() }
        return try reading.checkingFinalError { try root.decode(type, as: .property) }
    }

    /// The value of the text, under the rules that held where it was read.
    private func root(at location: Location) -> Node {
        Node(rootOf: RunContext(Run(wholeOf: text), place: .value(location), session: reading))
            .without(.repairs, furtherIn: true).allowing(place.inner, furtherIn: true).allowing(place.own).adding(
                place.facts)
    }

    private func node(of written: Window) -> Node { Node(rootOf: written, session: reading).allowing(.replacesUnicode) }

    private func load(_ original: Original) throws {
        let window = emptyText()
        try original.text.withBytes { bytes in
            guard let first = original.events.first else { return try parse(bytes, into: window) }
            window.removeAll(startingAt: TextPosition(offset: first.tokenStart))
            try window.reserve(textBytes: bytes.count, eventCount: original.events.count)
            window.text.append(bytes)
            window.events.append(contentsOf: original.events)
        }
    }

    /// A model may have stored its decoder, and with that the window.
    private func emptyText() -> Window {
        if !isKnownUniquelyReferenced(&text) { text = Window(origin: TextPosition()) }
        return text
    }

    private func parse(_ json: Bytes, into window: Window) throws {
        window.removeAll()
        try window.reserve(textBytes: json.count, eventCount: 0)
        window.text.append(json)
        try parser.parse(window, isFinal: true)
        parser.startAnotherDocument(after: window)
    }
}

extension Node {
    /// The first value in this one that another text does not have, where a third text agrees with that other.
    fileprivate func firstDifference(from other: Node, confirmedBy third: Node?, keepingOrder: Bool) throws -> Node? {
        guard !text.equals(other.text) else { return nil }
        guard kind.isContainer, kind == other.kind, event.length == other.event.length else {
            return other.kind.isContainer || third?.text.equals(other.text) != false ? self : nil
        }
        try checkStack()
        let (children, others, thirds) = (namedChildren, other.childrenByName, third?.childrenByName)
        if keepingOrder, children.map(\.name) != other.namedChildren.map(\.name) { return self }
        for (name, child) in children {
            guard let twin = others[name] else { return child }
            if let found = try child.firstDifference(from: twin, confirmedBy: thirds?[name], keepingOrder: keepingOrder)
            {
                return found
            }
        }
        return nil
    }
}
