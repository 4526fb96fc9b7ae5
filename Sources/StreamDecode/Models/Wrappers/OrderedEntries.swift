/// The members of an object whose keys are data, in document order, duplicates included.
///
/// Another decoder than ``StreamDecoder`` gives them in the order of its `allKeys`.
public struct OrderedEntries<Value>: RandomAccessCollection {
    // The keys and values are two arrays, since generic code would look up the type of an entry for each one that it
    // touches.
    private(set) var keys: [String]
    private(set) var values: [Value]
    private var positions: KeyPositions = KeyPositions()

    /// Creates a collection of these entries.
    public init(_ entries: [Entry<Value>] = []) {
        (self.keys, self.values) = (entries.map(\.key), entries.map(\.value))
    }

    private init(keys: [String], values: [Value]) {
        (self.keys, self.values) = (keys, values)
    }

    /// Always 0.
    public var startIndex: Int { 0 }
    /// The number of entries.
    public var endIndex: Int { keys.count }

    /// The entry at a position.
    public subscript(position: Int) -> Entry<Value> { Entry(key: keys[position], value: values[position]) }

    /// The first value with a key. Setting it changes every entry with that key where it stands, or adds one at the end.
    /// Nil removes them.
    public subscript(key: String) -> Value? {
        get { positions.first(of: key, in: keys).map { values[$0] } }
        @specialized(where Value == RawJSON) set {
            guard let newValue else { return self = OrderedEntries(filter { $0.key != key }) }
            positions.prepareForChange(to: keys)
            guard let first = positions.first(of: key, in: keys) else {
                positions.add(key, at: keys.count)
                return append(newValue, for: key)
            }
            let end = positions.areDistinct(keys) ? first + 1 : keys.count
            for position in first..<end where keys[position] == key { values[position] = newValue }
        }
    }

    mutating func removeLast() {
        keys.removeLast()
        values.removeLast()
    }

    mutating func append(_ value: Value, for key: String) {
        keys.append(key)
        values.append(value)
    }
}

/// Finds keys from the front, until so many have been set that a table pays.
private struct KeyPositions {
    /// It is changed only while one value holds it.
    private final class Table: @unchecked Sendable {
        var positions: KeyTable = KeyTable()
        var count: Int = 0
    }

    private var changes: Int = 0
    private var table: Table?

    func first(of key: String, in keys: [String]) -> Int? {
        guard let table else { return keys.firstIndex(of: key) }
        return table.positions.entry(withHash: Self.hash(key)) { keys[$0] == key }
    }

    func areDistinct(_ keys: [String]) -> Bool { table?.count == keys.count }

    mutating func prepareForChange(to keys: [String]) {
        if table != nil, !isKnownUniquelyReferenced(&table) { self = KeyPositions() }
        changes += 1
        guard changes == 32 else { return }
        table = Table()
        for (position, key) in keys.enumerated() where first(of: key, in: keys) == nil { add(key, at: position) }
    }

    mutating func add(_ key: String, at position: Int) {
        table?.positions.append(position, withHash: Self.hash(key))
        table?.count += 1
    }

    private static func hash(_ key: String) -> UInt32 { UInt32(truncatingIfNeeded: key.hashValue) }
}

extension OrderedEntries: Equatable where Value: Equatable {
    /// Whether the two have the same entries in the same order.
    public static func == (left: OrderedEntries, right: OrderedEntries) -> Bool {
        left.keys == right.keys && left.values == right.values
    }
}

extension OrderedEntries: Hashable where Value: Hashable {
    /// Hashes the entries in their order.
    public func hash(into hasher: inout Hasher) {
        hasher.combine(keys)
        hasher.combine(values)
    }
}

extension OrderedEntries: CustomReflectable {
    /// The entries alone.
    public var customMirror: Mirror { Mirror(self, children: ["keys": keys, "values": values], displayStyle: .struct) }
}

extension OrderedEntries: Sendable where Value: Sendable {}
extension OrderedEntries: _HoldsDates where Value: _HoldsDates {}

extension OrderedEntries: Encodable where Value: Encodable {
    /// Writes an object. ``StreamEncoder`` keeps the order and the duplicates under any setting. Another encoder gets a
    /// dictionary of each key's first value.
    public func encode(to encoder: any Encoder) throws {
        if try encoder.takesWhole(self) { return }
        var container = encoder.singleValueContainer()
        try container.encode(Dictionary(zip(keys, values)) { first, _ in first })
    }
}

extension OrderedEntries: Decodable, HasTypeDecoder where Value: Decodable {
    /// Reads an object.
    public init(from decoder: any Decoder) throws {
        if let node = Node(decoder) {
            self = try node.decode(Self.self)
        } else {
            let container = try decoder.container(keyedBy: DynamicKey.self)
            self.init(
                try container.allKeys.map {
                    Entry(key: $0.stringValue, value: try container.decode(Value.self, forKey: $0))
                })
        }
    }

    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder { EntriesDecoder(decoders) }

    final class EntriesDecoder: CollectionDecoder<OrderedEntries> {
        let value: TypeDecoder<Value>

        init(_ decoders: TypeDecoders) {
            self.value = decoders.decoder(for: Value.self)
        }

        override var isDictionary: Bool { true }

        @specialized(where Value == RawJSON)
        override func read(_ node: Node) throws -> OrderedEntries {
            guard node.kind == .object else { return try read(node, inPlaceOf: .object) }
            var (keys, values): ([String], [Value]) = ([], [])
            var members = try ChildCursor(node, bytesPerChild: MemoryLayout<Entry<Value>>.inGrowingArray)
            try node.takeKeysAsData()
            keys.reserveCapacity(members.countInRun)
            values.reserveCapacity(members.countInRun)
            while let member = try members.next() {
                guard let key = try value.key(of: member, in: node, { key, _ in key }) else { continue }
                try value.read(element: member) {
                    keys.append(key)
                    values.append($0)
                }
            }
            return OrderedEntries(keys: keys, values: values)
        }

        override func read(otherContainer node: Node) throws -> OrderedEntries? {
            guard node.kind == .array, try node.isEmptyContainer() else { return nil }
            node.reportReading(as: .object, expected: name)
            return OrderedEntries()
        }

        override func findProblems(inside node: Node, by search: ProblemSearch) throws {
            guard node.kind == .object else { return }
            try node.takeKeysAsData()
            try search.checkChildren(of: node) { member in
                if try value.key(of: member, in: node, { key, _ in key }) != nil {
                    try value.read(element: member) { _ in }
                }
            }
        }

        override func emptyValue(blank: () -> Node) -> OrderedEntries? { OrderedEntries() }
    }
}
