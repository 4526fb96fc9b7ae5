extension Mapper {
    /// Where a path leads.
    struct Field {
        /// The last container that was reached.
        var owner: Node
        /// The key that was looked up in it.
        var key: DynamicKey
        var value: Node?
        /// What went wrong on the way, or on reading the value.
        var failure: (any Error)?
        /// Whether the path ran into something that it cannot go through. `value` is then that, unless it is null.
        var isBlocked: Bool = false
    }

    func field(at keyPath: String, isNested: Bool) throws -> Field {
        try field(at: isNested ? node.session.path(parsing: keyPath) : JSONPath([.key(keyPath)]))
    }

    func field(at path: JSONPath) throws -> Field {
        try path.validateSingle(advice: "A Mapper reads one value; map the array or object around them.")
        var field = Field(owner: node, key: "", value: node)
        for (depth, step) in path.components.enumerated() {
            guard var parent = field.value else { break }
            if depth > 0 { parent = try entered(parent) }
            (field.owner, field.value) = (parent, nil)
            let wanted: Event.Kind = if case .key = step { .object } else { .array }
            guard parent.kind == wanted else {
                // A model in the place of something else is an error, not a model whose optionals are all nil.
                if depth == 0 { throw parent.mismatch(wanted) }
                (field.failure, field.isBlocked) = (parent.mismatch(wanted), true)
                if parent.kind != .null { field.value = parent }
                break
            }
            if case .key(let key) = step {
                field.key = DynamicKey(key)
                field.value = try (depth == 0 ? members : Members(parent, appliesRules: true)).value(for: key)
            } else if case .index(let index) = step {
                field.key = .element(index)
                field.value = try parent.element(at: index)
            }
        }
        return field
    }

    /// A value that a path goes through. Declared defaults are for the model's own keys, not for those in here.
    private func entered(_ container: Node) throws -> Node {
        let container = container.with(container.mode.union(.hidesDeclaredDefaults))
        return try container.embeddedJSON() ?? container
    }

    func required<Value: Decodable>(_ field: Field) throws -> Value {
        let plan = node.scope.plans.plan(for: Value.self)
        return try withFieldDates(field) { field in
            var property = Property(
                owner: field.owner, key: field.key, value: field.value, failure: field.failure, forgivesOptional: true)
            // The value that blocked the path is not a lone element of what lies behind it.
            if field.isBlocked { property = property.with { $0.subtracting(.converts) } }
            return try plan.required(property)
        }
    }

    func optional<Value: Decodable>(_ field: Field) throws -> Value? {
        try required(field) as Value?
    }

    /// The first path whose value can be read. Failing that, `otherwise` gets the first that is present, or the first.
    func firstValue<Value: Decodable>(of keyPaths: [String], otherwise: (Field) throws -> Value) throws -> Value {
        let fields = try keyPaths.map { try field(at: $0, isNested: true) }
        var present = fields.filter { !$0.isBlocked && $0.value != nil && $0.value?.kind != .null }
        for (position, field) in present.enumerated() {
            do {
                let value = try node.session.attempt { try withFieldDates(field) { try $0.value?.decode(Value.self) } }
                if let value { return value }
            } catch  where node.session.isRepairable(error) {
                // Reading it again for its error would double the work at each level of a recursive model.
                present[position].failure = error
            }
        }
        return try otherwise(present.first ?? fields.first { $0.value != nil } ?? fields[0])
    }

    private func withFieldDates<Value>(_ field: Field, _ body: (Field) throws -> Value) rethrows -> Value {
        guard let strategy = fieldDateStrategy else { return try body(field) }
        let outer = node.session.fieldDateStrategy
        node.session.fieldDateStrategy = strategy
        defer { node.session.fieldDateStrategy = outer }
        var field = field
        field.value?.mode.insert(.usesFieldDates)
        return try body(field)
    }
}
