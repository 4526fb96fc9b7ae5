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

        var isPresent: Bool { !isBlocked && value != nil && value?.kind != .null }
    }

    func field(at keyPath: String, isNested: Bool) throws -> Field {
        try field(at: isNested ? node.session.paths.path(parsing: keyPath) : JSONPath([.key(keyPath)]))
    }

    private func validate(_ path: JSONPath) throws {
        try path.validateSingle(advice: "A Mapper reads one value; map the array or object around them.")
    }

    func field(at path: JSONPath) throws -> Field {
        try validate(path)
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
                field.value = try (depth == 0 ? members : Members(parent)).value(for: key)
            } else if case .index(let index) = step {
                field.key = .element(index)
                field.value = try parent.element(at: index)
            }
        }
        return field
    }

    /// A value that a path goes through.
    private func entered(_ container: Node) throws -> Node {
        let container = container.insidePath
        return try container.kind == .string ? container.embeddedJSON() ?? container : container
    }

    func required<Value: Decodable>(_ field: Field) throws -> Value {
        guard field.failure == nil, node.context.modelState == nil, let value = field.value else {
            return try resolve(field)
        }
        do { return try value.decode(Value.self) } catch { return try resolve(field, failure: error) }
    }

    func optional<Value: Decodable>(_ field: Field) throws -> Value? {
        let isNil = field.value.map { $0.kind == .null } ?? !field.owner.mayDeclareDefaults
        return isNil && !field.isBlocked ? nil : try required(field) as Value?
    }

    @inline(never)
    private func resolve<Value: Decodable>(_ field: Field, failure: (any Error)? = nil) throws -> Value {
        let decoder = node.context.decoders.decoder(for: Value.self)
        return try withFieldDates(field) { field in
            var property = Property(
                owner: field.owner, key: field.key, value: field.value, failure: failure ?? field.failure)
            // The value that blocked the path is not a lone element of what lies behind it.
            if field.isBlocked { property = property.with { $0.without(.converts) } }
            return try decoder.required(property)
        }
    }

    /// The first path whose value can be read. Failing that, `otherwise` gets the first that is present, or the first.
    func firstValue<Value: Decodable>(of first: String, _ others: [String], otherwise: (Field) throws -> Value) throws
        -> Value
    {
        // A malformed path is an error whatever the data.
        for keyPath in others where !Self.isKey(keyPath) { try validate(node.session.paths.path(parsing: keyPath)) }
        var field = try field(at: first, isNested: true)
        var fallback = field
        for position in 0...others.count {
            if position > 0 { field = try self.field(at: others[position - 1], isNested: true) }
            do {
                if field.isPresent, let value = field.value {
                    return try node.session.attempt {
                        try withFieldDates(field) { try ($0.value ?? value).decodeUnwrapping(Value.self) }
                    }
                }
            } catch  where node.session.isRepairable(error) {
                // Reading it again for its error would double the work at each level of a recursive model.
                field.failure = error
            }
            if position == 0 || field.isPresent && !fallback.isPresent || field.value != nil && fallback.value == nil {
                fallback = field
            }
        }
        return try otherwise(fallback)
    }

    private func withFieldDates<Value>(_ field: Field, _ body: (Field) throws -> Value) rethrows -> Value {
        guard let strategy = mapperDateStrategy else { return try body(field) }
        let outer = node.session.mapperDateStrategy
        node.session.mapperDateStrategy = strategy
        defer { node.session.mapperDateStrategy = outer }
        var field = field
        field.value?.facts.insert(.usesMapperDates)
        return try body(field)
    }
}

extension Node {
    /// Declared defaults are for the model's own keys, not for those further along a path.
    var insidePath: Node { adding(.hidesDeclaredDefaults) }
}
