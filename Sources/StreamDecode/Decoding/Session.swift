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
    /// Whether the decoder has a key strategy or key rules.
    let renamesKeys: Bool
    let hasListener: Bool
    let userInfo: [CodingUserInfoKey: Any]
    /// Whether the first step of a path is the index of a top-level value, and so is no level of nesting.
    let pathsStartWithRecord: Bool
    /// The input, when parts of it may still have to be read.
    var document: Document?

    /// The strategy that a `Mapper` set for the value that is being read, and how many it had set before.
    var mapperDateStrategy: (strategy: DateStrategy, number: Int)?
    /// The models whose empty value is being made, so that a recursive one does not recurse for ever.
    var blankModels: Set<ObjectIdentifier> = []
    /// One of `memos`: that of the model that needed a default last.
    @exclusivity(unchecked) private var latestMemo: DefaultsMemo?
    /// The models whose initialisers are running and that need anything kept meanwhile, innermost last.
    @exclusivity(unchecked) var runningModels: [RunningModel] = []
    /// Those among them that have key rules with a path, each with the length of the path to it.
    @exclusivity(unchecked) var scopingModels: [(rules: OwnRules, depth: Int)] = []
    /// The watches on the objects that are being read, innermost last.
    var keyWatches: [KeyWatch] = []
    /// By the type decoder of a class, once one has been made.
    var unreadProperties: [ObjectIdentifier: UnreadProperties] = Dictionary()
    /// By a type decoder: the keys that its model asks for as long as it finds none.
    var firstKeys: [ObjectIdentifier: [String]] = Dictionary()
    /// By an enum, once it has refused a string.
    var caseNames: [ObjectIdentifier: CaseNames] = Dictionary()
    /// Where the last error gave up, while a call is running that will say so.
    @exclusivity(unchecked) var failureSite: FailureSite?
    @exclusivity(unchecked) var notesFailures: Bool = false
    /// Whether a snapshot is reading something that has not closed. No repair is reported then, and no model is finished.
    @exclusivity(unchecked) var isProvisional: Bool = false
    /// While this is not nil, repairs collect here and do not reach the listener.
    var heldRepairs: [Repair]?
    @exclusivity(unchecked) var keyCaches: KeyCaches
    @exclusivity(unchecked) var paths: PathCache = PathCache()

    /// The error for the first limit that was passed while a model was made.
    @exclusivity(unchecked) private var passedLimit: (any Error)?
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
        self.renamesKeys = if case .useDefaultKeys = rules.keyStrategy { !rules.keyRules.isEmpty } else { true }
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

    /// Replaces a session that a stored decoder still holds, or that has passed a limit.
    static func renewIfShared(_ session: inout Session) {
        if !isKnownUniquelyReferenced(&session) || session.passedLimit != nil { session = session.fresh() }
    }

    @inline(__always)
    func memo(of model: any DeclaresDefaults.Type) -> DefaultsMemo {
        if let latestMemo, latestMemo.model == model { return latestMemo }
        let memo = memos[ObjectIdentifier(model)] ?? DefaultsMemo(model)
        (memos[ObjectIdentifier(model)], latestMemo) = (memo, memo)
        return memo
    }

    // MARK: Limits

    /// Returns the error, after noting it so that it is thrown in the end even if a model catches it.
    func notePassedLimit(_ error: any Error) -> any Error {
        passedLimit = passedLimit ?? error
        return error
    }

    var hasPassedLimit: Bool { passedLimit != nil }

    func throwIfLimitPassed() throws {
        if let passedLimit { throw passedLimit }
    }

    /// Runs a whole decoding. If that passes a limit, the error for it is thrown in place of any value or other error.
    func checkingLimits<Value>(_ body: () throws -> Value) throws -> Value {
        do {
            let value = try body()
            try throwIfLimitPassed()
            return value
        } catch {
            throw passedLimit ?? error
        }
    }

    /// Whether a lenient rule may make up for `error`.
    func isRepairable(_ error: any Error) -> Bool {
        guard passedLimit == nil, document?.failure == nil else { return false }
        return type(of: error) == DecodingError.self || !(error is CancellationError || error is JSONPathError)
    }
}
