#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// The `KeyTable` for each set of key rules that holds somewhere in a document.
struct KeyTables {
    /// The rules that hold in an object, beside those of the decoder that hold everywhere.
    private struct Extras: Hashable {
        /// Indices into the decoder's rules.
        let scoped: [Int]
        let own: [KeyRule]
    }

    private let strategy: JSONDecoder.KeyDecodingStrategy
    private let rules: [KeyRule]
    let hasScopedRules: Bool
    /// For the rules that hold everywhere.
    private var usual: KeyTable?
    /// For those and a model's own. It is quicker to find than among the others.
    private var byModel: [ObjectIdentifier: KeyTable] = Dictionary()
    /// Nil stands for no rules at all.
    private var others: [Extras?: KeyTable] = Dictionary()

    init(strategy: JSONDecoder.KeyDecodingStrategy, rules: [KeyRule]) {
        self.strategy = strategy
        self.rules = rules
        self.hasScopedRules = rules.contains { $0.path != nil }
    }

    /// For an object whose keys are data.
    mutating func tableWithoutRules() -> KeyTable {
        rules.isEmpty ? table(scopedRules: []) : otherTable(for: nil)
    }

    @inline(__always)
    mutating func table(scopedRules: [Int]) -> KeyTable {
        if scopedRules.isEmpty, let usual, !usual.isFull { return usual }
        let table = otherTable(for: Extras(scoped: scopedRules, own: []))
        if scopedRules.isEmpty { usual = table }
        return table
    }

    /// - Parameters:
    ///   - model: The rules of the model that reads the object.
    ///   - reached: The scoped rules of any model that hold in it.
    mutating func table(scopedRules: [Int], model: OwnRules?, reached: [KeyRule]) -> KeyTable {
        let identity = scopedRules.isEmpty && reached.isEmpty ? model.map(ObjectIdentifier.init) : nil
        if let identity, let table = byModel[identity], !table.isFull { return table }
        let table = otherTable(for: Extras(scoped: scopedRules, own: reached + (model?.keyRules ?? [])))
        if let identity { byModel[identity] = table }
        return table
    }

    private mutating func otherTable(for extras: Extras?) -> KeyTable {
        if let table = others[extras], !table.isFull { return table }
        let holding = extras.map { extras in
            rules.enumerated().filter { $0.element.path == nil || extras.scoped.contains($0.offset) }.map(\.element)
        }
        let table = KeyTable(naming: KeyNaming(strategy: strategy, ownRules: extras?.own ?? [], rules: holding ?? []))
        others[extras] = table
        return table
    }
}
