/// The decoder of a collection that a snapshot adds to, so that it need not build the earlier children again.
protocol GrowingDecoder {
    associatedtype Collection

    /// Like `read`, for a value that this snapshot or an earlier one has seen open.
    func read(_ node: Node, growingIn snapshot: Snapshot) throws -> Collection
}

extension TypeDecoder {
    /// The way to read a value that is or was open.
    var growingRead: (Node, Snapshot) throws -> Value {
        func read(of decoder: some GrowingDecoder) -> (Node, Snapshot) throws -> Value {
            { asSameType(try decoder.read($0, growingIn: $1)) }
        }
        return (self as? any GrowingDecoder).map { read(of: $0) } ?? { node, _ in try self.read(node) }
    }
}

extension Snapshot {
    /// Reads a collection, of which earlier snapshots have built the first children.
    ///
    /// - Parameter add: Reads a child into the collection, and returns what takes it out again.
    fileprivate func grow<Value>(
        _ empty: Value, from node: Node, by decoder: AnyTypeDecoder,
        add: (Node, inout Value) throws -> BuiltValues.Growth<Value>.Undo?
    ) throws -> Value {
        try node.checkStack()
        let (key, events, hasKeys) = (BuiltValues.Key(node, by: decoder), node.context.events, node.kind == .object)
        let growth = built.growths[key] as? BuiltValues.Growth<Value> ?? .init(empty, nextIndex: node.children.index)
        built.growths[key] = growth
        growth.removeOpenChild()
        var rest = events.siblings(
            from: growth.nextIndex, count: Int(node.event.length) - growth.closedCount, hasKeys: hasKeys)
        while let child = rest.next().map(node.at) {
            guard !isOpen(child) else {
                growth.undo = try add(child, &growth.value)
                built.removalsOfOpenChildren.append(growth.removeOpenChild)
                break
            }
            // The collection keeps the child, so nothing else needs to.
            let closed = child.settled.removing(built.onceOpen.contains(child.index) ? [] : .isLive)
            _ = try settling(closed) { try add(closed, &growth.value) }
            (growth.closedCount, growth.nextIndex) = (growth.closedCount + 1, rest.index)
        }
        return growth.value
    }
}

extension ArrayDecoder: GrowingDecoder {
    func read(_ node: Node, growingIn snapshot: Snapshot) throws -> [Element] {
        guard node.kind == .array else { return try read(node) }
        return try snapshot.grow([], from: node, by: self) { child, values in
            let count = values.count
            try element.read(element: child) { values.append($0) }
            return values.count > count ? { $0.removeLast() } : nil
        }
    }
}

extension SetDecoder: GrowingDecoder {
    func read(_ node: Node, growingIn snapshot: Snapshot) throws -> Set<Element> {
        guard node.kind == .array else { return try read(node) }
        return try snapshot.grow([], from: node, by: self) { child, values in
            // An open element that is not equal to itself, as with a NaN, could not be taken out again.
            var added: Element?
            try element.read(element: child) {
                if !child.isOpen || $0 == $0, values.insert($0).inserted { added = .some($0) }
            }
            return added.map { added in { $0.remove(added) } }
        }
    }
}

extension DictionaryDecoder: GrowingDecoder {
    func read(_ node: Node, growingIn snapshot: Snapshot) throws -> [Key: Value] {
        guard node.kind == .object else { return try read(node) }
        try node.takeKeysAsData()
        return try snapshot.grow(GrowingEntries<Key, Value>(), from: node, by: self) { member, entries in
            guard member.isOpen else {
                entries.removeOpenEntry()
                try add(member, of: node, to: &entries.values)
                return nil
            }
            if entries.openKey == nil { entries.openKey = try newKey(of: member, in: node, among: entries.values) }
            guard let key = entries.openKey else { return nil }
            var shown: Value?
            try value.read(element: member) { shown = .some($0) }
            entries.show(shown, for: key)
            return { $0.releaseOpenValue() }
        }.values
    }
}

extension PairsDecoder: GrowingDecoder {
    /// The last key may still wait for its value.
    func read(_ node: Node, growingIn snapshot: Snapshot) throws -> [Key: Value] {
        if node.kind == .object, node.facts.contains(.isInOwnModel) {
            return try object.read(node, growingIn: snapshot)
        }
        guard node.kind == .array, node.isOpen else { return try read(node) }
        return try snapshot.grow(GrowingEntries<Key, Value>(), from: node, by: self) { child, entries in
            guard let key = entries.openKey else {
                if !child.isOpen { entries.openKey = .some(try child.decode(Key.self, as: .bare)) }
                return nil
            }
            var shown: Value?
            do { shown = .some(try child.decode(Value.self, as: .bare)) } catch is NotArrived where child.isOpen {}
            entries.show(shown, for: key)
            if !child.isOpen { entries.keepOpenEntry() }
            return { $0.releaseOpenValue() }
        }.values
    }
}

extension JSONValueDecoder: GrowingDecoder {
    func read(_ node: Node, growingIn snapshot: Snapshot) throws -> JSONValue {
        try node.kind.isContainer ? read(children: node) : read(node)
    }
}

extension OrderedEntries.EntriesDecoder: GrowingDecoder {
    func read(_ node: Node, growingIn snapshot: Snapshot) throws -> OrderedEntries {
        guard node.kind == .object else { return try read(node) }
        try node.takeKeysAsData()
        return try snapshot.grow((entries: OrderedEntries(), openKey: String?.none), from: node, by: self) {
            member, state in
            guard let key = try state.openKey ?? value.key(of: member, in: node, { key, _ in key }) else {
                return nil
            }
            let count = state.entries.count
            try value.read(element: member) { state.entries.append($0, for: key) }
            state.openKey = member.isOpen ? key : nil
            guard state.entries.count > count else { return nil }
            return { $0.entries.removeLast() }
        }.entries
    }
}

/// A dictionary whose last entry is still arriving. That keeps its place, since hashing a long key for each snapshot
/// would be slow.
private struct GrowingEntries<Key: Hashable, Value> {
    var values: [Key: Value] = [:]
    var openKey: Key?
    /// Between snapshots the entry holds its first value, so that the latest one can grow without a copy.
    private var openEntry: (index: [Key: Value].Index, firstValue: Value)?

    mutating func show(_ value: Value?, for key: Key) {
        guard let value else { return removeOpenEntry(keepingKey: true) }
        if let openEntry { return values.values[openEntry.index] = value }
        values.add(value, for: key)
        openEntry = values.index(forKey: key).map { ($0, value) }
    }

    mutating func releaseOpenValue() {
        if let openEntry { values.values[openEntry.index] = openEntry.firstValue }
    }

    mutating func keepOpenEntry() { (openKey, openEntry) = (nil, nil) }

    mutating func removeOpenEntry(keepingKey: Bool = false) {
        if let index = openEntry.take()?.index { values.remove(at: index) }
        if !keepingKey { openKey = nil }
    }
}
