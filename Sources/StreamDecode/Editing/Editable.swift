/// A value with its text, for changing a little and keeping the rest: `lines(Editable<Tweet>.self, …)`.
///
///     var tweet = try decoder.decode(Editable<Tweet>.self, from: data)
///     tweet.value.user.name = "anonymous"
///     try writer.append(tweet)
///
/// Encoding it gives the text that was read, with only the values that have changed written anew. Unknown keys, nulls, the
/// order of keys, white space and the spelling of numbers and dates all stay. A new key goes last, and a value that has
/// become nil is removed.
///
/// The decoder that has read it reads the result as the new value, or else encoding throws. It also throws if an array has
/// changed so that its elements cannot be told apart, and a guess could lose or move keys that the model does not read.
///
/// Only values can be compared, so two elements that exchange all their values have exchanged their places. A value
/// that takes the place of another under the same key gets that one's unknown keys. A whole document keeps the text
/// around its root. In JSON Lines a record's line breaks become spaces, and such a record loses its comments.
public struct Editable<Value: Codable>: Codable {
    /// The decoded value, to be changed.
    public var value: Value
    fileprivate let original: Original

    /// Reads the value. Only ``StreamDecoder`` has the text, so under another decoder this throws.
    public init(from decoder: any Decoder) throws {
        self = try Node(of: decoder, for: "Editable").decode(Self.self, as: .bare)
    }

    private init(_ value: Value, at node: Node) throws {
        self.original = try Original(value, at: node)
        self.value = value
    }

    /// Writes the changed text, or under another encoder than ``StreamEncoder``, the equal ``JSONValue``.
    public func encode(to encoder: any Encoder) throws {
        if try encoder.takesWhole(self) { return }
        try loose(original.text(changedTo: value, codingPath: encoder.codingPath)).encode(to: encoder)
    }

    fileprivate func loose(_ text: OwnedBytes) -> RawJSON {
        RawJSON(text: text, isPlain: false, replacesInvalidUnicode: original.replacesInvalidUnicode)
    }
}

extension Editable: Sendable where Value: Sendable {}

extension Editable: HasTypeDecoder, HasTypeEncoder {
    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder {
        WrapperDecoder<Editable, Value>(decoders) { value, node in try Editable(value, at: node()) }
    }

    static func makeEncoder() -> AnyTypeEncoder? { EditableEncoder<Value>() }
}

private final class EditableEncoder<Value: Codable>: TypeEncoder<Editable<Value>> {
    override func write(_ editable: Editable<Value>, to session: EncodingSession) throws {
        let text = try text(of: editable, in: session)
        // A line comment would swallow the rest of a record whose line breaks become spaces.
        let mustBePlain =
            !editable.original.lacksComments && session.rules.recordFormat == .lines
            && text.withBytes { $0.firstLineBreak(from: 0) < $0.count }
        try mustBePlain
            ? session.write(editable.loose(text))
            : session.write(read: text, replacingInvalidUnicode: editable.original.replacesInvalidUnicode)
    }

    override func write(root editable: Editable<Value>, to session: EncodingSession) throws {
        guard session.rules.recordFormat == nil, let (before, after) = editable.original.margins else {
            return try write(editable, to: session)
        }
        let whole = try text(of: editable, in: session).withBytes { before + $0 + after }
        try session.write(read: OwnedBytes(whole), replacingInvalidUnicode: editable.original.replacesInvalidUnicode)
    }

    private func text(of editable: Editable<Value>, in session: EncodingSession) throws -> OwnedBytes {
        try editable.original.text(changedTo: editable.value, codingPath: session.codingPath(upTo: session.trail.count))
    }
}

/// What an `Editable` was when it was read: its text, what its model wrote then, and how to read it again.
final class Original: Sendable {
    let text: OwnedBytes
    /// The events of the text, which save parsing it again. It is empty for a text that did not lie whole in a window.
    let events: [Event]
    /// Whether the text is sure to have no comments.
    let lacksComments: Bool
    let replacesInvalidUnicode: Bool
    /// The text around the root of a whole document, such as its last line break.
    let margins: (before: [UInt8], after: [UInt8])?
    /// It is taken at once, since a class is changed in place. An error waits until the value is written.
    let written: Result<[UInt8], any Error>
    let settings: EditSettings
    let location: Location

    init(_ value: some Encodable, at node: Node) throws {
        try node.checkHasText()
        self.text = try node.ownedText()
        let isWhole = !node.isLarge && !node.event.isLoose && !node.lacksMembers
        let range = isWhole ? node.context.events.range(ofValueAt: node.index) : 0..<0
        self.events = node.context.run.window.events.elements.slice(range).copy()
        self.lacksComments = !node.session.options.syntax.contains(.comments)
        self.replacesInvalidUnicode = node.leniency.contains(.replacesUnicode)
        self.margins = try node.margins()
        let settings = EditSettings.at(node)
        (self.settings, self.location) = (settings, settings.needsLocation ? node.location : Location())
        self.written = Result { try settings.withEditor { try $0.write(value) { [UInt8](copying: $0) } } }
    }

    /// The text with the changes that have made this value.
    func text(changedTo value: some Codable, codingPath: @autoclosure () -> [any CodingKey]) throws -> OwnedBytes {
        do {
            return try settings.withEditor { try $0.text(of: self, changedTo: value) }
        } catch EncodingError.invalidValue(let value, let context) {
            throw EncodingError.invalidValue(
                value,
                .init(
                    codingPath: codingPath() + context.codingPath, debugDescription: context.debugDescription,
                    underlyingError: context.underlyingError))
        }
    }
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
        let isWhole = session.document == nil && context.live == nil
        return isWhole || before.trimmed.isEmpty && after.trimmed.isEmpty ? (Array(before), Array(after)) : nil
    }
}
