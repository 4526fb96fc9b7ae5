#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A value's text as the file has it, which ``StreamEncoder`` and ``RecordWriter`` write back byte for byte.
///
/// Writing it throws if the text is not UTF-8, unless it was read with ``Leniency/replaceInvalidUnicode``.
///
/// Two are equal when their text is. Another decoder than ``StreamDecoder`` has no text to give, and another encoder no
/// way to take it, so there it stands for the equal ``JSONValue``.
public struct RawJSON: Sendable {
    var text: OwnedBytes
    /// False if the text may use an extension to RFC 8259.
    let isPlain: Bool
    /// Whether it was read with `.replaceInvalidUnicode`, so that writing may do that too.
    var replacesInvalidUnicode: Bool = false

    /// The text, in UTF-8.
    public var data: Data { text.withBytes(Data.init(copying:)) }
}

extension RawJSON: Hashable {
    /// Whether the two have the same text.
    public static func == (left: RawJSON, right: RawJSON) -> Bool { left.text == right.text }

    /// Hashes the text.
    public func hash(into hasher: inout Hasher) {
        hasher.combine(text)
    }
}

extension RawJSON: Codable {
    /// Takes the text of any JSON.
    public init(from decoder: any Decoder) throws {
        guard let node = Node(decoder) else {
            self.init(
                text: try JSONValue(from: decoder).description.withBytes(OwnedBytes.init(copying:)), isPlain: false)
            return
        }
        try node.askForAllKeysInside()
        try self.init(node)
    }

    /// Writes the text, or under another encoder than ``StreamEncoder``, the equal ``JSONValue``.
    public func encode(to encoder: any Encoder) throws {
        if try encoder.takesWhole(self) { return }
        let session = Session(decoders: .shared, rules: DecodingRules(), options: .anyText)
        let root = Node(rootOf: try parsed(), session: session)
        try JSONValue(replacesInvalidUnicode ? root.allowing(.replacesUnicode, furtherIn: true) : root).encode(
            to: encoder)
    }

    init(_ node: Node) throws {
        try node.checkHasText()
        self.init(
            text: try node.ownedText(), isPlain: node.isPlainJSON,
            replacesInvalidUnicode: node.leniency.contains(.replacesUnicode))
    }

    func parsed() throws -> Window {
        try text.withBytes { try Window(parsing: $0, options: .anyText) }
    }
}

extension RawJSON: HasTypeDecoder {
    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder { RawJSONDecoder() }

    private final class RawJSONDecoder: TypeDecoder<RawJSON> {
        override var readsAnyValue: Bool { true }

        override func read(_ node: Node) throws -> RawJSON {
            try node.askForAllKeysInside()
            guard node.isTrimmedPayload, !node.isOpen else { return try RawJSON(node) }
            return RawJSON(
                text: OwnedBytes(try node.textOfMembers(besides: node.takenKeys)), isPlain: false,
                replacesInvalidUnicode: node.leniency.contains(.replacesUnicode))
        }

        override func emptyValue(blank: () -> Node) -> RawJSON? {
            RawJSON(text: OwnedBytes(copying: Bytes("null")), isPlain: true)
        }
    }
}

extension ReadingOptions {
    /// For text that has been accepted once, under whatever settings.
    static var anyText: ReadingOptions {
        var limits = DecodingLimits()
        (limits.maxDepth, limits.maxTokenBytes) = (.max, .max)
        return ReadingOptions(
            parser: .builtIn, syntax: [.ofJSON5, .controlCharacters], allowsJSON5: true, limits: limits.clamped)
    }
}
