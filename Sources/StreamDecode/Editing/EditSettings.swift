#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// The settings that held where an `Editable` was read, and those that write values for them. Its neighbours share them.
final class EditSettings: Sendable {
    /// The rules at a value, apart from those of the models around it.
    struct Place: Equatable {
        let own: LenientRules
        let inner: LenientRules
        let facts: PlaceFacts
    }

    /// Whether a key's name may depend on where in the document it is.
    let needsLocation: Bool

    private let place: Place
    private let decoding: DecodingRules
    private let options: ReadingOptions
    private let pathsStartWithRecord: Bool
    /// Making an editor takes as long as a small change.
    private let spare: Locked<Editor?> = Locked(nil)

    private init(_ session: Session, place: Place) {
        var (decoding, options) = (session.rules, session.options)
        // Reading again is no news for a listener, and a key that was accepted once stays.
        (decoding.onRepair, options.onProgress) = (nil, nil)
        decoding.strictness.formIntersection(.exactTypes)
        (self.decoding, self.options, self.pathsStartWithRecord, self.place) = (
            decoding, options, session.pathsStartWithRecord, place
        )
        let isCustom = if case .custom = decoding.keyStrategy { true } else { false }
        self.needsLocation = isCustom || decoding.keyRules.contains { $0.path != nil }
    }

    static func at(_ node: Node) -> EditSettings {
        let place = Place(
            own: node.leniency, inner: node.innerLeniency,
            facts: node.facts.intersection([.isSealed, .isInOwnModel, .isMapped]))
        if let known = node.session.editSettings as? EditSettings, known.place == place { return known }
        let settings = EditSettings(node.session, place: place)
        node.session.editSettings = settings
        return settings
    }

    func withEditor<Result>(_ body: (Editor) throws -> Result) rethrows -> Result {
        let editor = spare.withLock { $0.take() } ?? makeEditor()
        let result = try body(editor)
        if editor.canBeReused() { spare.withLock { $0 = editor } }
        return result
    }

    private func makeEditor() -> Editor {
        let dates = decoding.dateStrategy.method ?? (place.facts.contains(.isInOwnModel) ? .automatic(nil) : nil)
        return Editor(
            reading: Session(
                decoders: .shared, rules: decoding, options: options, pathsStartWithRecord: pathsStartWithRecord),
            writing: EncodingSession(EncodingRules(for: decoding, dateMethod: dates)), place: place)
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
