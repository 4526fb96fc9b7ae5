import Foundation

/// What the values of one call or stream share. It belongs to one thread.
final class Session {
    let plans: Plans
    let rules: DecodingRules
    let options: ReadingOptions
    let rootMode: Mode
    /// Whether any key may answer to another name than it is written with.
    let renamesKeys: Bool
    let hasListener: Bool
    let userInfo: [CodingUserInfoKey: Any]
    /// The input, when parts of it may still have to be read.
    var document: Document?

    /// The strategy that a `Mapper` set for the field that is being read.
    var fieldDateStrategy: DateStrategy?
    /// The models that are being made out of nothing, so that a recursive one does not recurse for ever.
    var blankModels: Set<ObjectIdentifier> = []
    /// Optional properties whose declared default is nil, which saves reflecting on each record.
    var nilDefaults: Set<PropertyIdentity> = []
    /// The large objects that the innermost running model has opened.
    var unfinishedObjects: [LargeObject]?
    /// While this is not nil, repairs collect here and do not reach the listener.
    var heldRepairs: [Repair]?

    private let hasScopedRules: Bool
    @exclusivity(unchecked) private var usualKeyTable: KeyTable?
    private var parsedPaths: [String: JSONPath] = [:]
    private var otherKeyTables: [[KeyRule]: KeyTable] = [:]

    init(plans: Plans, rules: DecodingRules, options: ReadingOptions, userInfo: [CodingUserInfoKey: Any]? = nil) {
        self.plans = plans
        self.rules = rules
        self.options = options
        self.rootMode = Mode(rules.leniency).atEveryDepth
        self.hasListener = rules.onRepair != nil
        self.userInfo = userInfo ?? rules.userInfo.mapValues { $0 }
        self.hasScopedRules = rules.keyRules.contains { $0.scope != nil }
        if case .useDefaultKeys = rules.keyStrategy {
            self.renamesKeys = !rules.keyRules.isEmpty
        } else {
            self.renamesKeys = true
        }
    }

    /// Whether a lenient rule may make up for `error`.
    func isRepairable(_ error: any Error) -> Bool {
        document?.failure == nil && !(error is CancellationError) && !(error is JSONPathError)
    }

    func report(_ repair: Repair) {
        if heldRepairs?.append(repair) == nil { rules.onRepair?(repair) }
    }

    /// Runs one of our own attempts at a value. Its repairs are reported only if it succeeds, and `keepsRepairs`.
    @inline(__always)
    func attempt<Value>(keepsRepairs: Bool = true, _ body: () throws -> Value) rethrows -> Value {
        guard hasListener else { return try body() }
        let outer = heldRepairs.take()
        heldRepairs = []
        var succeeded = false
        defer { release(restoring: outer, reporting: succeeded && keepsRepairs) }
        let value = try body()
        succeeded = true
        return value
    }

    private func release(restoring outer: consuming [Repair]?, reporting: Bool) {
        let held = heldRepairs ?? []
        heldRepairs = outer
        if reporting { held.forEach(report) }
    }

    /// A path that a model spells out for every record.
    func path(parsing text: String) -> JSONPath {
        if let path = parsedPaths[text] { return path }
        if parsedPaths.count == 1024 { parsedPaths = [:] }
        let path = JSONPath(stringLiteral: text)
        parsedPaths[text] = path
        return path
    }

    /// The table for an object, whose path is asked for only if some rule has a scope.
    @inline(__always)
    func keyTable(appliesRules: Bool, path: @autoclosure () -> [JSONPath.Component]) -> KeyTable {
        guard !rules.keyRules.isEmpty, hasScopedRules || !appliesRules else {
            if let usualKeyTable, !usualKeyTable.isFull { return usualKeyTable }
            let table = makeKeyTable(rules.keyRules)
            usualKeyTable = table
            return table
        }
        return keyTable(for: appliesRules ? keyRules(at: path()) : [])
    }

    private func keyRules(at path: [JSONPath.Component]) -> [KeyRule] {
        rules.keyRules.filter { $0.applies(at: path) }
    }

    private func keyTable(for keyRules: [KeyRule]) -> KeyTable {
        if let table = otherKeyTables[keyRules], !table.isFull { return table }
        let table = makeKeyTable(keyRules)
        otherKeyTables[keyRules] = table
        return table
    }

    private func makeKeyTable(_ keyRules: [KeyRule]) -> KeyTable {
        KeyTable(naming: KeyNaming(strategy: rules.keyStrategy, rules: keyRules))
    }
}
