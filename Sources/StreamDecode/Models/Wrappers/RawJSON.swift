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
///
/// Text with comments, trailing commas or JSON5 is written as compact plain JSON, and `NaN` by the encoder's strategy.
public struct RawJSON: Sendable {
    var text: OwnedBytes
    /// False if the text may use an extension to RFC 8259.
    let isPlain: Bool
    /// Whether it was read with `.replaceInvalidUnicode`, so that writing may do that too.
    var replacesInvalidUnicode: Bool = false

    /// The text, in UTF-8.
    public var data: Data { text.withBytes(Data.init(copying:)) }
}

extension RawJSON: CustomStringConvertible {
    /// The text, with U+FFFD in the place of anything that is not UTF-8.
    public var description: String { text.withBytes { String(decoding: $0, as: UTF8.self) } }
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

/// A value with its text, for passing records on untouched: `lines(Raw<Event>.self, …)`.
public struct Raw<Value: Decodable>: Decodable {
    /// The decoded value.
    public let value: Value
    /// Its text, with all that the model does not read and none of the repairs.
    public let json: RawJSON

    /// Reads the value, and takes its text.
    public init(from decoder: any Decoder) throws {
        self.value = try decoder.singleValueContainer().decode(Value.self)
        self.json = try RawJSON(from: decoder)
    }
}

extension Raw: Equatable where Value: Equatable {}
extension Raw: Hashable where Value: Hashable {}
extension Raw: Sendable where Value: Sendable {}

extension Raw: HasTypeDecoder {
    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder {
        WrapperDecoder<Raw, Value>(decoders) { value, node in try Raw(value, at: node()) }
    }

    private init(_ value: consuming Value, at node: Node) throws {
        let json = try RawJSON(node)
        self.value = consume value
        self.json = json
    }
}

/// Writes a `RawJSON` byte for byte, if it is plain JSON.
final class RawJSONEncoder: TypeEncoder<RawJSON> {
    override func write(_ value: RawJSON, to session: EncodingSession) throws {
        guard value.isPlain else { return try write(loose: value, to: session) }
        try session.write(read: value.text, replacingInvalidUnicode: value.replacesInvalidUnicode)
    }

    @inline(never)
    private func write(loose value: RawJSON, to session: EncodingSession) throws {
        let text = try value.plainText { number in try session.text(atDepth: 0) { try session.write(nonFinite: number) }
        }
        try session.write(read: text, replacingInvalidUnicode: value.replacesInvalidUnicode)
    }
}

extension EncodingSession {
    /// Writes a value's text from the input, of which only the strings that a model asked for have been checked.
    func write(read text: OwnedBytes, replacingInvalidUnicode: Bool) throws {
        try text.withBytes { bytes in
            guard !bytes.isUTF8 else { return try tokens.write(json: bytes) }
            guard replacingInvalidUnicode else {
                throw refusal(
                    "The value cannot be written: \(Fault.invalidUTF8.explanation)",
                    cause: .curable(by: Fault.invalidUTF8.remedies))
            }
            try String(decoding: bytes, as: UTF8.self).withBytes { try tokens.write(json: $0) }
        }
    }
}

extension RawJSON {
    /// The text of a value, for a place among others that were read.
    public init(encoding value: some Encodable, encoder: StreamEncoder = StreamEncoder()) throws {
        self.init(text: OwnedBytes(try encoder.text(of: value)), isPlain: true)
    }
}

extension RawJSON {
    /// The text if it is RFC 8259, and otherwise its tokens with nothing between them but what JSON needs.
    func plainText(nonFinite: (Double) throws -> [UInt8]) throws -> OwnedBytes {
        let window = try parsed()
        var (plain, isUnchanged) = ([UInt8](), true)
        var previous: Event?
        for event in window.events.elements {
            if let previous {
                let needsComma = !previous.kind.isContainer && !event.kind.isEnd
                let separator: StaticString = previous.kind == .key ? ":" : needsComma ? "," : ""
                plain += Bytes(separator)
                isUnchanged =
                    isUnchanged
                    && window.bytes(in: previous.tokenEnd..<event.tokenStart).trimmed.equals(Bytes(separator))
            }
            let token = window.bytes(in: event.tokenStart..<event.tokenEnd)
            if event.kind == .nonFiniteNumber {
                plain += try nonFinite(NumberText(token).nonFiniteValue)
                isUnchanged = false
            } else {
                let start = plain.count
                if event.kind.isText {
                    plain.append(quoting: window.view.text(of: event).bytes)
                } else {
                    plain += event.isLoose ? Array(NumberText(token).plainText.utf8) : Array(token)
                }
                isUnchanged = isUnchanged && plain[start...].elementsEqual(token)
            }
            previous = event
        }
        return isUnchanged ? text : OwnedBytes(plain)
    }
}

extension [UInt8] {
    /// Adds a string of JSON5 as one of JSON. What is JSON already stays as it is, broken Unicode too.
    fileprivate mutating func append(quoting text: Bytes) {
        append(UInt8(ascii: "\""))
        var isEscaped = false
        for byte in text {
            switch Unicode.Scalar(byte) {
            case "'" where isEscaped: self[count - 1] = byte
            case "x" where isEscaped: self += "u00".utf8
            case "\"" where !isEscaped: self += #"\""#.utf8
            case "\r": self += (isEscaped ? "r" : #"\r"#).utf8
            case "\n": self += (isEscaped ? "n" : #"\n"#).utf8
            case ..<" ": self += String(Unicode.Scalar(byte)).quotedAsJSON.utf8.dropFirst().dropLast()
            default: append(byte)
            }
            isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
        }
        append(UInt8(ascii: "\""))
    }
}
