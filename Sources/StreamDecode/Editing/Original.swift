#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// What an `Editable` was when it was read: its text, what its model wrote then, and how to read it again.
///
/// The difference between that and what the model writes now is the change, which a `Patch` applies to the text.
final class Original: Sendable {
    /// The text around the root of a whole document, such as its last line break.
    let margins: (before: [UInt8], after: [UInt8])?

    private let json: RawJSON
    /// It is taken at once, since a class is changed in place. An error waits until the value is written.
    private let written: Result<[UInt8], any Error>
    private let settings: EditSettings
    private let rules: (own: LenientRules, inner: LenientRules, facts: PlaceFacts)
    private let location: Location

    init(_ value: some Encodable, at node: Node) throws {
        self.json = try RawJSON(node)
        self.rules = (
            node.leniency, node.innerLeniency, node.facts.intersection([.isSealed, .isInOwnModel, .isMapped])
        )
        let settings = EditSettings.of(node.session)
        self.settings = settings
        self.location = settings.needsLocation ? node.location : Location()
        self.written = Result { try settings.write(value, isInOwnModel: node.facts.contains(.isInOwnModel)).text }
        self.margins = try node.margins()
    }

    func json<Value: Codable>(changedTo value: Value, codingPath: @autoclosure () -> [any CodingKey]) throws -> RawJSON
    {
        do {
            let (old, new) = (try written.get(), try write(value))
            guard old != new.text else { return json }
            let session = settings.makeSession()
            let changed = try patched(from: old, to: new.text, as: Value.self, in: session)
            try check(changed, readsAs: new, as: Value.self, in: session)
            return RawJSON(text: OwnedBytes(changed), isPlain: json.isPlain)
        } catch EncodingError.invalidValue(let value, let context) {
            throw EncodingError.invalidValue(
                value,
                .init(
                    codingPath: codingPath() + context.codingPath, debugDescription: context.debugDescription,
                    underlyingError: context.underlyingError))
        }
    }

    private func patched(from old: [UInt8], to new: [UInt8], as type: (some Decodable).Type, in session: Session) throws
        -> [UInt8]
    {
        let (text, trace) = (try json.text.withBytes { try root(of: $0, in: session) }, KeyTrace())
        (session.keyTrace, session.isProvisional) = (trace, true)
        defer { (session.keyTrace, session.isProvisional) = (nil, false) }
        _ = try read(type, from: text.adding(.isInspected))
        return try Patch(of: text, trace: trace).applying(
            from: node(for: old, in: session), to: node(for: new, in: session))
    }

    private func check(
        _ changed: [UInt8], readsAs new: EditSettings.Written, as type: (some Codable).Type, in session: Session
    ) throws {
        let back = try write(read(type, from: changed.withBytes { try root(of: $0, in: session) })).text
        guard back != new.text else { return }
        let (wanted, found) = try (node(for: new.text, in: session), node(for: back, in: session))
        guard let place = try wanted.firstDifference(from: found) ?? (new.hasOrderedKeys ? wanted : nil) else { return }
        throw place.refusalToEdit(
            "The decoder that has read this text would not read the changed text as the new value.")
    }

    private func read<Value: Decodable>(_ type: Value.Type, from root: Node) throws -> Value {
        do { return try root.session.checkingFinalError { try root.decode(type, as: .property) } } catch let error
            as DecodingError
        {
            throw EncodingError.invalidValue(
                (),
                .init(
                    codingPath: Array(error.context?.codingPath.dropFirst(location.components.count) ?? []),
                    debugDescription: "The decoder that has read this text could not read the changed text.",
                    underlyingError: error))
        }
    }

    private func write(_ value: some Encodable) throws -> EditSettings.Written {
        try settings.write(value, isInOwnModel: rules.facts.contains(.isInOwnModel))
    }

    /// The value of a text, under the rules that held where it was read.
    private func root(of text: Bytes, in session: Session) throws -> Node {
        let root = Node(
            rootOf: RunContext(Run(wholeOf: try window(of: text)), place: .value(location), session: session))
        return root.without(.repairs, furtherIn: true).allowing(rules.inner, furtherIn: true).allowing(rules.own)
            .adding(rules.facts)
    }

    /// The value of what a model has written.
    private func node(for written: [UInt8], in session: Session) throws -> Node {
        Node(rootOf: try written.withBytes(window), session: session).allowing(.replacesUnicode)
    }

    private func window(of text: Bytes) throws -> Window { try Window(parsing: text, options: .anyText) }
}

extension Node {
    /// Nil unless this is the root of a document and has text around it.
    fileprivate func margins() throws -> (before: [UInt8], after: [UInt8])? {
        let options = session.options
        guard context.isWholeDocument, index == context.run.firstValueIndex, context.origin == nil, options.isUsersText,
            !options.syntax.contains(.surroundingText), !event.isLoose || !kind.isContainer
        else { return nil }
        let (root, window) = (event.tokenStart..<(try endOffset()), context.run.window)
        if let document = session.document, let margins = try document.text(around: root) { return margins }
        guard !isLarge else { return nil }
        let (before, after) = (
            window.bytes(in: window.origin.offset..<root.lowerBound),
            window.bytes(in: root.upperBound..<window.endOffset)
        )
        // The window of a stream may start or end inside a comment.
        let isWhole = session.document == nil && context.snapshot == nil
        return isWhole || before.trimmed.isEmpty && after.trimmed.isEmpty ? (Array(before), Array(after)) : nil
    }

    /// The first value in this one that another text does not have. The order of keys does not count.
    fileprivate func firstDifference(from other: Node) throws -> Node? {
        guard !text.equals(other.text) else { return nil }
        guard kind.isContainer, kind == other.kind, event.length == other.event.length else { return self }
        try checkStack()
        let others = other.childrenByName
        for (name, child) in namedChildren {
            guard let twin = others[name] else { return child }
            if let found = try child.firstDifference(from: twin) { return found }
        }
        return nil
    }
}
