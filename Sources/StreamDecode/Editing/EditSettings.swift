#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// The settings of the decoder that has read an `Editable`, and those that write values for that decoder.
final class EditSettings: Sendable {
    /// What a model has written.
    struct Written {
        let text: [UInt8]
        let hasOrderedKeys: Bool
    }

    /// Whether a key's name may depend on where in the document it is.
    let needsLocation: Bool

    private let decoding: DecodingRules
    private let options: ReadingOptions
    private let pathsStartWithRecord: Bool
    private let encoding: EncodingRules
    /// The same inside one of the library's own models, where dates are ISO 8601 unless a strategy is named.
    private let encodingInOwnModel: EncodingRules

    private init(_ session: Session) {
        var (decoding, options) = (session.rules, session.options)
        // Reading again is no news for a listener, and a key that was accepted once stays.
        (decoding.onRepair, options.onProgress) = (nil, nil)
        decoding.strictness.formIntersection(.exactTypes)
        (self.decoding, self.options, self.pathsStartWithRecord) = (decoding, options, session.pathsStartWithRecord)
        let isCustom = if case .custom = decoding.keyStrategy { true } else { false }
        self.needsLocation = isCustom || decoding.keyRules.contains { $0.path != nil }
        self.encoding = EncodingRules(for: decoding, dateMethod: decoding.dateStrategy.method)
        self.encodingInOwnModel = EncodingRules(
            for: decoding, dateMethod: decoding.dateStrategy.method ?? .automatic(nil))
    }

    static func of(_ session: Session) -> EditSettings {
        if let known = session.editSettings as? EditSettings { return known }
        let settings = EditSettings(session)
        session.editSettings = settings
        return settings
    }

    func makeSession() -> Session {
        Session(decoders: .shared, rules: decoding, options: options, pathsStartWithRecord: pathsStartWithRecord)
    }

    func write(_ value: some Encodable, isInOwnModel: Bool) throws -> Written {
        try EncodingSession.lend(isInOwnModel ? encodingInOwnModel : encoding) { session in
            session.hasOrderedKeys = false
            try session.writeRoot { try session.write(value) }
            return Written(text: [UInt8](copying: session.tokens.buffer.bytes), hasOrderedKeys: session.hasOrderedKeys)
        }
    }
}

extension EncodingRules {
    fileprivate init(for decoding: DecodingRules, dateMethod: DateStrategy.Method?) {
        self.init(formatting: .withoutEscapingSlashes, userInfo: decoding.userInfo)
        edit = EditRules(
            renames: decoding.keyRules.filter { if case .rename(_, _, nil) = $0.action { true } else { false } },
            dateMethod: dateMethod)
        if case .convertFromSnakeCase = decoding.keyStrategy { keyStrategy = .convertToSnakeCase }
        if case .deferredToData = decoding.dataStrategy { dataStrategy = .deferredToData }
        var names = (positive: EditRules.mark + "inf", negative: EditRules.mark + "-inf", nan: EditRules.mark + "nan")
        if case .convertFromString(let positive, let negative, let nan) = decoding.floatStrategy {
            names = (positive, negative, nan)
        }
        floatStrategy = .convertToString(
            positiveInfinity: names.positive, negativeInfinity: names.negative, nan: names.nan)
    }
}
