#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Decodes a document that fits one chunk, without a reader, which would cost more than the decoding.
///
/// Making one of these takes a third of the time of a small record, so each thread keeps its last. That is used again only
/// under the same settings, and only if its call succeeded and left nothing that refers to it.
final class SmallDocument {
    /// The settings that bear on such a document. It is nil for a decoder with a closure, a key rule or `userInfo`, which
    /// could not be compared and must not be kept alive.
    private struct Settings: Equatable {
        private enum Dates: Equatable {
            case unnamed, deferredToDate, secondsSince1970, millisecondsSince1970, iso8601
            case automatic(DateStrategy.Order?)
        }

        private let convertsKeys: Bool
        private let dates: Dates
        private let leniency: Leniency
        private let strictness: Strictness
        private let syntax: SyntaxOptions
        private let allowsJSON5: Bool
        private let assumesTopLevelDictionary: Bool
        private let isUsersText: Bool
        private let parser: ParserKind

        @inline(__always)
        init?(_ decoder: StreamDecoder) {
            guard case .base64 = decoder.dataDecodingStrategy, case .throw = decoder.nonConformingFloatDecodingStrategy,
                decoder.userInfo.isEmpty, decoder.keyRules.isEmpty, decoder.onRepair == nil
            else { return nil }
            switch decoder.keyDecodingStrategy {
            case .useDefaultKeys: self.convertsKeys = false
            case .convertFromSnakeCase: self.convertsKeys = true
            default: return nil
            }
            switch decoder.dateDecodingStrategy.method {
            case nil: self.dates = .unnamed
            case .deferredToDate: self.dates = .deferredToDate
            case .secondsSince1970: self.dates = .secondsSince1970
            case .millisecondsSince1970: self.dates = .millisecondsSince1970
            case .iso8601: self.dates = .iso8601
            case .automatic(let order): self.dates = .automatic(order)
            default: return nil
            }
            (self.leniency, self.syntax, self.parser) = (decoder.leniency, decoder.syntax, decoder.parser)
            (self.allowsJSON5, self.assumesTopLevelDictionary) = (
                decoder.allowsJSON5, decoder.assumesTopLevelDictionary
            )
            (self.strictness, self.isUsersText) = (decoder.strictness, decoder.isUsersText)
        }
    }

    /// A longer document's buffers are not kept.
    private static var maxKeptBytes: Int { 4 << 10 }
    private static let spare: Spare<SmallDocument> = Spare()

    /// Nil if this is not to be kept.
    private let settings: Settings?
    /// The limits are kept outside the settings, which are quicker to pass without a reference in them.
    private let limits: DecodingLimits
    private let parser: Parser
    @exclusivity(unchecked) private var session: Session
    @exclusivity(unchecked) private var window: Window

    private init(_ decoder: StreamDecoder, settings: Settings?, byteCount: Int) {
        let options = decoder.readingOptions
        (self.settings, self.limits) = (settings, decoder.limits)
        self.parser = Parser(
            framing: .document, offset: 0, start: ParserStart(rootBraces: options.rootBraces), options: options)
        self.session = decoder.makeSession(options: options)
        self.window = Window(origin: TextPosition(), capacity: byteCount + 1)
    }

    @inline(__always)
    static func take(for decoder: StreamDecoder, byteCount: Int) -> SmallDocument {
        let settings = byteCount <= maxKeptBytes ? Settings(decoder) : nil
        if settings != nil, let kept = spare.take(), kept.settings == settings, kept.limits == decoder.limits {
            return kept
        }
        return SmallDocument(decoder, settings: settings, byteCount: byteCount)
    }

    /// Returns false for anything but well-formed UTF-8 JSON, so that every error still comes from a reader.
    @inline(__always)
    func parse(_ data: Data) -> Bool {
        let window = window
        data.withBytes { window.text.append($0) }
        return TextEncoding.isPlainUTF8(window.text.bytes) && (try? parser.parse(window, isFinal: true)) != nil
    }

    /// It is a call of its own so that its node is gone by `putBack()`.
    @inline(never)
    func decode<Value>(_ read: (Node) throws -> Value) throws -> Value {
        try Node(rootOf: window, session: session).decodeDocument(read)
    }

    @inline(__always)
    func putBack() {
        // A model may have stored its decoder.
        guard settings != nil, isKnownUniquelyReferenced(&session), isKnownUniquelyReferenced(&window) else { return }
        parser.startAnotherDocument(after: window)
        session.forgetDocument()
        window.removeAll()
        Self.spare.put(self)
    }
}
