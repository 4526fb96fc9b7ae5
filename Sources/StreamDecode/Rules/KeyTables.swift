import Foundation

/// The `KeyTable` for each set of key rules that holds somewhere in a document.
struct KeyTables {
    private let strategy: JSONDecoder.KeyDecodingStrategy
    private let rules: [KeyRule]
    private let hasScopedRules: Bool
    /// For the rules that hold everywhere.
    private var usual: KeyTable?
    /// By the indices of the scoped rules that hold too, or nil for no rules at all.
    private var others: [[Int]?: KeyTable] = [:]

    init(strategy: JSONDecoder.KeyDecodingStrategy, rules: [KeyRule]) {
        self.strategy = strategy
        self.rules = rules
        self.hasScopedRules = rules.contains { $0.scope != nil }
    }

    /// Whether `table` needs to be told where the object is.
    func dependsOnPlace(appliesRules: Bool) -> Bool { hasScopedRules && appliesRules }

    @inline(__always)
    mutating func table(appliesRules: Bool, scopedRules: [Int]) -> KeyTable {
        let isUsual = rules.isEmpty || appliesRules && scopedRules.isEmpty
        if isUsual, let usual, !usual.isFull { return usual }
        return otherTable(for: appliesRules ? scopedRules : nil, isUsual: isUsual)
    }

    private mutating func otherTable(for scopedRules: [Int]?, isUsual: Bool) -> KeyTable {
        if !isUsual, let table = others[scopedRules], !table.isFull { return table }
        let holding = scopedRules.map { scoped in
            rules.enumerated().filter { $0.element.scope == nil || scoped.contains($0.offset) }.map(\.element)
        }
        let table = KeyTable(naming: KeyNaming(strategy: strategy, rules: holding ?? []))
        if isUsual { usual = table } else { others[scopedRules] = table }
        return table
    }
}
