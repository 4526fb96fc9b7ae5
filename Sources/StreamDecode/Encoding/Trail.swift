/// The way from the root to the value that is being written: the keys, indices and types on it. Coding paths and the
/// rules of models are worked out from it when they are needed.
struct Trail: ~Copyable {
    enum Step: BitwiseCopyable {
        case index(Int)
        /// The key of a property.
        case key(BorrowedKey)
        case literal(LiteralKey)
        /// A key that is data.
        case entry(BorrowedKey)
        case type(TypeCache.Reference<AnyTypeEncoder>)
        /// A `MapWriter` that a model's own `encode(to:)` has started.
        case mapWriter
        /// The closure of a strategy.
        case closure
        /// These two cases hold the index of what they stand for in `branches` and `dateStrategies`.
        case branch(Int)
        case dates(Int)
    }

    var steps: GrowingBuffer<Step> = GrowingBuffer(capacity: 16)
    private(set) var branches: [Branch] = []
    /// The strategies that models have set on their `MapWriter`.
    private(set) var dateStrategies: [DateStrategy] = []

    var count: Int { steps.count }

    mutating func append(_ branch: Branch) {
        steps.append(.branch(branches.count))
        branches.append(branch)
    }

    mutating func append(_ strategy: DateStrategy) {
        steps.append(.dates(dateStrategies.count))
        dateStrategies.append(strategy)
    }

    mutating func cut(to newCount: Int) {
        while count > newCount {
            if case .branch = steps.top { branches.removeLast() }
            if case .dates = steps.top { dateStrategies.removeLast() }
            steps.removeLast()
        }
    }

    func codingPath(upTo end: Int) -> [any CodingKey] {
        steps.elements.prefix(end).compactMap { codingKey(of: $0) }
    }

    /// The path from one of the steps on, in the keys that are written.
    func writtenPath(from start: Int) -> [JSONPath.Component] {
        steps.elements.dropFirst(start).compactMap { step in
            if case .branch(let index) = step { branches[index].step } else { codingKey(of: step)?.step }
        }
    }

    private func codingKey(of step: Step) -> (any CodingKey)? {
        switch step {
        case .index(let index): DynamicKey.element(index)
        case .key(let key): key.key(orMadeFromText: { DynamicKey($0) })
        case .literal(let key): DynamicKey(key.text)
        case .entry(let key): key.key(orMadeFromText: DynamicKey.member)
        case .branch(let index): branches[index].key
        case .type, .mapWriter, .closure, .dates: nil
        }
    }
}

// What the models on the way say about reading, so that what is written reads back.
extension Trail {
    /// Whether the value lies inside a `Mappable` or `Deserializable` model, or a `@Lenient` property.
    var isInOwnModel: Bool {
        steps.elements.reversed().contains { step in
            if case .type(let type) = step {
                type.with(\.isOwnModel)
            } else if case .mapWriter = step {
                true
            } else {
                false
            }
        }
    }

    /// The kind of container that a step goes into, if any.
    func container(of step: Step) -> Event.Kind? {
        switch step {
        case .key, .literal, .entry: .object
        case .index: .array
        case .branch(let index): branches[index].step.container
        case .type, .mapWriter, .closure, .dates: nil
        }
    }

    /// The type whose keys are being written.
    var nearestType: AnyTypeEncoder? {
        for case .type(let type) in steps.elements.reversed() { return type.object }
        return nil
    }

    /// The types that share the value which is being written, the innermost first.
    var typesOfValue: [AnyTypeEncoder] {
        steps.elements.reversed().prefix { container(of: $0) == nil }.compactMap {
            if case .type(let type) = $0 { type.object } else { nil }
        }
    }

    /// The rules with a path that lead here, or to the end of `branch`, those of the nearest model first.
    func scopedKeyRules(through branch: Branch?) -> [KeyRule] {
        var rules: [KeyRule] = []
        for index in (0..<count).reversed() {
            guard case .type(let type) = steps[index], let own = type.object.ownRules, !own.scopedKeyRules.isEmpty
            else { continue }
            rules += own.rules(reachedBy: writtenPath(from: index) + (branch?.chain.map(\.step) ?? []))
        }
        return rules
    }
}
