#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// What the values of one call or stream share. It belongs to one thread.
final class Session {
    let decoders: TypeDecoders
    let rules: DecodingRules
    let options: ReadingOptions
    let leniency: LenientRules
    /// What the settings say about every value.
    let rootFacts: PlaceFacts
    /// Nil unless keys must be known or unique. A snapshot leaves that to the whole document.
    let audit: KeyAudit?
    let hasListener: Bool
    let userInfo: [CodingUserInfoKey: Any]
    /// Whether the first step of a path is the index of a top-level value, and so is no level of nesting.
    let pathsStartWithRecord: Bool
    /// The input, when parts of it may still have to be read.
    var document: Document?

    /// Set while a `Checked` value that has failed is read again.
    @exclusivity(unchecked) var problemSearch: ProblemSearch?
    /// The strategy that a `Mapper` set for the value that is being read, and how many it had set before.
    var mapperDateStrategy: (strategy: DateStrategy, number: Int)?
    /// The models whose empty value is being made, so that a recursive one does not recurse for ever.
    var blankModels: Set<ObjectIdentifier> = []
    /// One of `memos`: that of the model that needed a default last.
    @exclusivity(unchecked) private var latestMemo: DefaultsMemo?
    /// The models whose initialisers are running and that need anything kept meanwhile, innermost last.
    @exclusivity(unchecked) var runningModels: [RunningModel] = []
    /// The running models that have key rules with a path, each with the length of the path to it.
    @exclusivity(unchecked) var scopingModels: [(rules: OwnRules, depth: Int)] = []
    /// The watches on the objects that are being read, innermost last.
    var keyWatches: [KeyWatch] = []
    /// The type decoders of the classes that are known to read all their properties.
    @exclusivity(unchecked) var wholeClasses: [ObjectIdentifier] = []
    /// By a type decoder: the keys that its model asks for as long as it finds none.
    var firstKeys: [ObjectIdentifier: [String]] = Dictionary()
    /// By an enum, once it has refused a string.
    var caseNames: [ObjectIdentifier: CaseNames] = Dictionary()
    /// Where the last error gave up, while a call is running that will say so.
    @exclusivity(unchecked) var failureSite: FailureSite?
    @exclusivity(unchecked) var notesFailures: Bool = false
    /// The offset of the last value that was refused because reading it would lose or guess something.
    @exclusivity(unchecked) var refusedLoss: Int?
    /// The taken keys of the innermost object that a model shares with a dictionary.
    @exclusivity(unchecked) var takenKeys: TakenKeys?
    /// Whether a model runs only to show which keys it takes, so that no dictionary flattened into it gets any.
    @exclusivity(unchecked) var isListingKeys: Bool = false
    /// Set while an `Editable` that has changed is read again.
    @exclusivity(unchecked) var keyTrace: KeyTrace?
    /// What the `Editable` values of this session share.
    @exclusivity(unchecked) var editSettings: AnyObject?
    /// Set while the cases of an untagged enum are tried.
    @exclusivity(unchecked) var caseTrials: CaseTrials?
    /// Whether a snapshot is reading something that has not closed, or a model runs only to show its keys.
    /// No repair is reported then, and no model is finished.
    @exclusivity(unchecked) var isProvisional: Bool = false
    /// While this is not nil, repairs collect here and do not reach the listener.
    var heldRepairs: [Repair]?
    @exclusivity(unchecked) var keyCaches: KeyCaches
    @exclusivity(unchecked) var paths: PathCache = PathCache()

    /// Whether a `Checked` value is being read.
    @exclusivity(unchecked) var isChecking: Bool = false
    /// The `Checked` values inside a failed one. They must not be read again when that one is.
    @exclusivity(unchecked) var checkedValues: [ProblemSearch.Reading: AnyBox] = Dictionary()

    /// The first error that no rule makes up for and no model can catch, such as that for a limit.
    @exclusivity(unchecked) private var finalError: (any Error)?
    private var memos: [ObjectIdentifier: DefaultsMemo] = [:]

    init(
        decoders: TypeDecoders, rules: DecodingRules, options: ReadingOptions,
        userInfo: [CodingUserInfoKey: Any]? = nil,
        pathsStartWithRecord: Bool = false
    ) {
        self.decoders = decoders
        self.rules = rules
        self.options = options
        self.leniency = LenientRules(rules.leniency)
        let renamesKeys = if case .useDefaultKeys = rules.keyStrategy { !rules.keyRules.isEmpty } else { true }
        self.audit = decoders.live != nil ? nil : KeyAudit(rules.strictness)
        self.rootFacts = [
            renamesKeys ? .renamesKeys : [], audit == nil ? [] : .isInspected,
            rules.strictness.contains(.exactTypes) ? .wantsExactTypes : [],
        ]
        self.hasListener = rules.onRepair != nil
        // Mapping an empty dictionary would allocate, and a literal would look up metadata.
        self.userInfo = userInfo ?? (rules.userInfo.isEmpty ? Dictionary() : rules.userInfo.mapValues { $0 })
        self.pathsStartWithRecord = pathsStartWithRecord
        self.keyCaches = KeyCaches(rules: rules.keyRules)
    }

    /// A session with the same settings, which shares nothing with this one.
    func fresh() -> Session {
        Session(
            decoders: decoders, rules: rules, options: options, userInfo: userInfo,
            pathsStartWithRecord: pathsStartWithRecord
        )
    }

    /// Replaces a session that a stored decoder still holds, or that has a final error.
    static func renewIfShared(_ session: inout Session) {
        if !isKnownUniquelyReferenced(&session) || session.finalError != nil { session = session.fresh() }
    }

    /// Makes a session whose decoding has succeeded ready for another document. What it knows about types and keys stays.
    func forgetDocument() {
        refusedLoss = nil
        if latestMemo != nil { (memos, latestMemo) = (Dictionary(), nil) }
    }

    @inline(__always)
    func memo(of model: any DeclaresDefaults.Type) -> DefaultsMemo {
        if let latestMemo, latestMemo.model == model { return latestMemo }
        let memo = memos[ObjectIdentifier(model)] ?? DefaultsMemo(model)
        (memos[ObjectIdentifier(model)], latestMemo) = (memo, memo)
        return memo
    }

    // MARK: Final errors

    /// Returns the error, after noting it so that it is thrown in the end even if a model catches it.
    func noteFinal(_ error: any Error) -> any Error {
        finalError = finalError ?? error
        return error
    }

    var hasFinalError: Bool { finalError != nil }

    func throwFinalError() throws {
        if let finalError { throw finalError }
    }

    /// Runs a whole decoding. If that has a final error, it is thrown in place of any value or other error.
    func checkingFinalError<Value>(_ body: () throws -> Value) throws -> Value {
        do {
            let value = try body()
            try throwFinalError()
            return value
        } catch {
            throw finalError ?? error
        }
    }

    /// Whether a lenient rule may make up for `error`.
    func isRepairable(_ error: any Error) -> Bool {
        guard finalError == nil, document?.failure == nil else { return false }
        return type(of: error) == DecodingError.self || !(error is CancellationError || error is JSONPathError)
    }
}

/// The settings that turn events into models.
struct DecodingRules: Sendable {
    var keyStrategy: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys
    var dataStrategy: JSONDecoder.DataDecodingStrategy = .base64
    var floatStrategy: JSONDecoder.NonConformingFloatDecodingStrategy = .throw
    var dateStrategy: DateStrategy = .unnamed
    var userInfo: [CodingUserInfoKey: any Sendable] = [:]
    var keyRules: [KeyRule] = []
    var leniency: Leniency = []
    var strictness: Strictness = []
    var onRepair: (@Sendable (Repair) -> Void)?
}
