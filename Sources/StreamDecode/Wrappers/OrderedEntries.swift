/// The members of an object whose keys are data, in document order, duplicates included.
///
/// Another decoder than ``StreamDecoder`` gives them in the order of its `allKeys`.
public struct OrderedEntries<Value>: RandomAccessCollection {
    // Apart, since generic code would look up the type of an entry for each one that it touches.
    private(set) var keys: [String]
    private(set) var values: [Value]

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
        get { keys.firstIndex(of: key).map { values[$0] } }
        @specialized(where Value == RawJSON) set {
            guard let newValue else { return self = OrderedEntries(filter { $0.key != key }) }
            var isNew = true
            for position in keys.indices where keys[position] == key { (values[position], isNew) = (newValue, false) }
            guard isNew else { return }
            keys.append(key)
            values.append(newValue)
        }
    }
}

extension OrderedEntries: Equatable where Value: Equatable {}
extension OrderedEntries: Hashable where Value: Hashable {}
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

    private final class EntriesDecoder: CollectionDecoder<OrderedEntries> {
        private let value: TypeDecoder<Value>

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
