// Reads a value that the quick search does not find: along a path, or under a date strategy.
extension Mapper {
    /// Where a path leads.
    struct PathEnd {
        /// The last container that was reached, and the step that was taken in it.
        var owner: Node
        var step: JSONPath.Component = .key("")
        var value: Node?
        /// The error for a value that stood in the way of the path. `owner` is then that value.
        var obstacle: (any Error)?
        /// Whether that value has the text of the path as its key.
        var isMeantAsKey: Bool = false

        var isPresent: Bool { value != nil && value?.kind != .null }

        /// For a caller that has nothing to make up with.
        func foundValue() throws -> Node? {
            if isMeantAsKey, let obstacle { throw obstacle }
            return value
        }
    }

    func follow(_ keyPath: String, isNested: Bool = true) throws -> PathEnd {
        let end = try follow(isNested ? node.session.paths.path(parsing: keyPath) : JSONPath([.key(keyPath)]))
        return try end.value == nil && isNested ? unreadKey(spelled: keyPath, step: end.step) ?? end : end
    }

    /// A path that leads nowhere may be meant as one key, such as `@odata.nextLink`, or may end with one.
    private func unreadKey(spelled keyPath: String, step: JSONPath.Component) throws -> PathEnd? {
        var (object, rest) = (node, keyPath.utf8[...])
        while let mark = rest.firstIndex(where: ".[".utf8.contains), object.kind == .object, !node.session.isProvisional
        {
            let (members, key) = (try Members(object.removing(.isWatched)), String(Substring(rest)))
            if let value = try members.value(for: key),
                try node.modelDecoder.map({ try KeyWatch(on: object, rehearsing: $0, at: node) })?.hasRead(key) != true
            {
                let error = value.corrupted(
                    "The model reads \(key.quotedAsJSON) as a path, but here it is one key. Write it as "
                        + "\(JSONPath([.key(key)])) in the path, or pass keyPathIsNested: false.")
                return PathEnd(
                    owner: value.adding(.hidesDeclaredDefaults), step: step, obstacle: value.refusingLoss(with: error),
                    isMeantAsKey: true)
            }
            guard let inner = try members.value(for: String(Substring(rest[..<mark]))) else { break }
            (object, rest) = (inner, rest[mark...].dropFirst())
        }
        return nil
    }

    func follow(_ path: JSONPath) throws -> PathEnd {
        try validate(path)
        // A model can come back to its own value without end, and no nesting in the input shows that.
        if path.isRoot {
            try node.checkStack()
            shareObject()
        }
        var end = PathEnd(owner: node, value: node)
        for (depth, step) in path.components.enumerated() {
            guard var parent = end.value.take() else { break }
            // Declared defaults are for the model's own keys, not for those further along a path.
            if depth > 0 { parent = parent.adding(.hidesDeclaredDefaults) }
            if depth > 0, parent.kind == .string { parent = try EmbeddedJSON.entering(parent) }
            let container: Event.Kind = if case .key = step { .object } else { .array }
            guard parent.kind == container else {
                // A model in the place of something else is an error, not a model whose optionals are all nil.
                if depth == 0 { throw parent.mismatch(container) }
                return PathEnd(owner: parent, step: end.step, obstacle: parent.mismatch(container))
            }
            (end.owner, end.step) = (parent, step)
            if depth > 0 || container == .array { parent.keyTrace?.pathContainers.insert(KeyTrace.Place(parent)) }
            if case .key(let key) = step {
                end.value = try (depth == 0 ? members : Members(parent)).value(for: key)
            } else if case .index(let index) = step {
                end.value = try ElementIndex.element(at: index, of: parent)
                if end.value == nil { parent.tellSnapshot(.absentKey) }
            }
        }
        return end
    }

    func required<Value: Decodable>(_ end: PathEnd) throws -> Value {
        guard let value = end.value, node.context.modelState == nil else { return try recover(end, from: nil) }
        do { return try value.decode(Value.self) } catch { return try recover(end, from: error) }
    }

    // Most paths go through plain objects, where the value can be had with about half the work of `follow`.

    func required<Value: Decodable>(along keyPath: String, isNested: Bool) throws -> Value {
        guard isNested, let value = plainValue(along: keyPath) else { return try read(keyPath, isNested: isNested) }
        do { return try value.decode(Value.self) } catch { return try read(keyPath, failure: error) }
    }

    func nilIfUnreadable<Value: Decodable>(along keyPath: String, isNested: Bool) throws -> Value? {
        if isNested, keyPath.isEmpty, try lacksKeys(of: Value.self) { return nil }
        guard isNested, let value = plainValue(along: keyPath) else {
            return try read(keyPath, isNested: isNested) as Value?
        }
        guard value.kind != .null else { return nil }
        return try value.decodeOptional { try read(keyPath, failure: $0) as Value? }
    }

    @inline(never)
    private func read<Value: Decodable>(_ keyPath: String, isNested: Bool = true, failure: (any Error)? = nil) throws
        -> Value
    {
        let end = try follow(keyPath, isNested: isNested)
        return try failure == nil ? required(end) : recover(end, from: failure)
    }

    func plainValue(along keyPath: String) -> Node? {
        let path = node.session.paths.path(parsing: keyPath)
        guard node.context.modelState == nil,
            path.isRoot ? !Stack.isNearlyFull : !path.components.isEmpty && node.keyTrace == nil
        else {
            return nil
        }
        if path.isRoot { shareObject() }
        var index = node.index
        for step in path.components {
            var lookup = Lookup.undecided
            if case .key(let key) = step, Members.isPlain(node.at(index)) {
                lookup = Members(plain: node.at(index)).find(key)
            }
            if case .index(let position) = step { lookup = ElementIndex.find(position, inShort: node.at(index)) }
            guard case .found(let found) = lookup else { return nil }
            index = found
        }
        return node.at(index).adding(path.components.count > 1 ? .hidesDeclaredDefaults : [])
    }

    /// The first path whose value can be read. Failing that, the one that came closest is made up for.
    @usableFromInline
    func firstValue<Value: Decodable>(of first: String, _ others: [String]) throws -> Value {
        try firstValue(of: first, others, read: { try $0.decode(Value.self, as: .bare) }, otherwise: recover)
    }

    func firstValue<Value>(
        of first: String, _ others: [String], read: (Node) throws -> Value,
        otherwise recover: (PathEnd, (any Error)?) throws -> Value
    ) throws -> Value {
        // A malformed path is an error whatever the data.
        for keyPath in others where !Self.isKey(keyPath) { try validate(node.session.paths.path(parsing: keyPath)) }
        if node.audit != nil { for keyPath in others { _ = try node.session.quietly { try follow(keyPath) } } }
        var closest: (end: PathEnd, failure: (any Error)?) = (try follow(first), nil)
        for position in 0...others.count {
            let end = position == 0 ? closest.end : try follow(others[position - 1])
            var failure: (any Error)?
            if end.isPresent, let value = end.value {
                do {
                    let made = try node.session.attempt { try withDateStrategy { try read(dated(value)) } }
                    if node.keyTrace != nil { try trace(first, others, used: value) }
                    return made
                } catch  where node.session.isRepairable(error) {
                    // Reading it again for its error would double the work at each level of a recursive model.
                    failure = error
                    if value.holdsRefusedLoss { return try recover(end, failure) }
                }
            }
            if position == 0 || end.closeness > closest.end.closeness { closest = (end, failure) }
        }
        if node.keyTrace != nil { try trace(first, others, used: closest.end.value) }
        return try recover(closest.end, closest.failure)
    }

    @inline(never)
    private func trace(_ first: String, _ others: [String], used: Node?) throws {
        func index(of value: Node?) -> Int? { value?.context === node.context ? value?.index : nil }
        let found = try ([first] + others).compactMap { path in
            index(of: try node.session.quietly { try follow(path) }?.value)
        }
        let steps = node.session.paths.path(parsing: first).components[...]
        node.keyTrace?.alternatives[KeyTrace.Place(node), default: []].append(
            .init(steps: steps, used: index(of: used), found: found))
    }

    @inline(never)
    private func recover<Value: Decodable>(_ end: PathEnd, from failure: (any Error)?) throws -> Value {
        try withDateStrategy {
            try node.context.decoders.decoder(for: Value.self).required(property(at: end, failure: failure))
        }
    }

    func property(at end: PathEnd, failure: (any Error)?) -> WantedValue {
        var wanted = WantedValue(
            role: .property, owner: end.owner, key: end.key, value: end.value.map(dated), failure: failure)
        if let obstacle = end.obstacle {
            (wanted.value, wanted.failure, wanted.isBlocked) = (
                end.owner.kind == .null ? nil : end.owner, obstacle, true
            )
            // The value that blocked the path is not a lone element of what lies behind it.
            wanted.changeRules { $0.without(.converts) }
        }
        return wanted
    }

    /// Whether a model that is flattened into this one is absent, since all its keys are.
    func lacksKeys(of type: (some Decodable).Type) throws -> Bool {
        guard node.kind == .object else { return false }
        let decoder = node.context.decoders.decoder(for: type)
        guard let paths = decoder.longPaths else { return try decoder.findsNoKey(in: node.removing(.isMapped)) }
        // The first key of a path may be there for this model's own sake.
        return try paths.map { try follow($0) }.allSatisfy { $0.value == nil && $0.obstacle == nil }
    }

    private func shareObject() {
        if node.context.sharedObject?.index != node.index { node.context.sharedObject = (node.index, node.model) }
    }

    private func validate(_ path: JSONPath) throws {
        try path.validateSingle(advice: "A Mapper reads one value; map the array or object around them.")
    }

    private func dated(_ value: Node) -> Node { mapperDateStrategy == nil ? value : value.adding(.usesMapperDates) }

}

extension Mapper.PathEnd {
    fileprivate var key: DynamicKey { if case .key(let key) = step { DynamicKey(key) } else { step.codingKey } }

    /// A value is closer than a null or a blocked path, and those than nothing.
    fileprivate var closeness: Int { isPresent ? 2 : value != nil || obstacle != nil && owner.kind != .null ? 1 : 0 }
}
