#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// What an `Editable` was when it was read: its text, what its model wrote then, and how to read it again.
final class Original: Sendable {
    let text: OwnedBytes
    /// Those of the text, which save parsing it again. It is empty for a text that did not lie whole in a window.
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
