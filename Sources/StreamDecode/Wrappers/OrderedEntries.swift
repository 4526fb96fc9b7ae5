/// The members of an object whose keys are data, in document order, duplicates included.
///
/// Another decoder than ``StreamDecoder`` gives them in the order of its `allKeys`.
public struct OrderedEntries<Value>: RandomAccessCollection {
    private(set) var entries: [Entry<Value>]

    /// Creates a collection of these entries.
    public init(_ entries: [Entry<Value>] = []) {
        self.entries = entries
    }

    /// Always 0.
    public var startIndex: Int { entries.startIndex }
    /// The number of entries.
    public var endIndex: Int { entries.endIndex }

    /// The entry at a position.
    public subscript(position: Int) -> Entry<Value> { entries[position] }

    /// The first value with a key. Setting it changes every entry with that key where it stands, or adds one at the end.
    /// Nil removes them.
    public subscript(key: String) -> Value? {
        get { entries.first { $0.key == key }?.value }
        set {
            guard let newValue else { return entries.removeAll { $0.key == key } }
            var isNew = true
            for position in entries.indices where entries[position].key == key {
                (entries[position], isNew) = (Entry(key: entries[position].key, value: newValue), false)
            }
            if isNew { entries.append(Entry(key: key, value: newValue)) }
        }
    }
}

extension OrderedEntries: Equatable where Value: Equatable {}
extension OrderedEntries: Hashable where Value: Hashable {}
extension OrderedEntries: Sendable where Value: Sendable {}

extension OrderedEntries: Encodable where Value: Encodable {
    /// Writes an object. ``StreamEncoder`` keeps the order and the duplicates under any setting. Another encoder gets a
    /// dictionary of each key's first value.
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        if encoder is any FaithfulEncoder { return try container.encode(self) }
        try container.encode(Dictionary(entries.map { ($0.key, $0.value) }) { first, _ in first })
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

        override func read(_ node: Node) throws -> OrderedEntries {
            guard node.kind == .object else { return try read(node, inPlaceOf: .object) }
            var entries: [Entry<Value>] = []
            var members = try ChildCursor(node, bytesPerChild: MemoryLayout<Entry<Value>>.inGrowingArray)
            node.context.openedObjects.takeKeysAsData(node.index)
            entries.reserveCapacity(members.countInRun)
            while let member = try members.next() {
                guard let key = try value.key(of: member, { key, _ in key }) else { continue }
                try value.read(element: member) { entries.append(Entry(key: key, value: $0)) }
            }
            return OrderedEntries(entries)
        }

        override func read(otherContainer node: Node) throws -> OrderedEntries? {
            guard node.kind == .array, try node.isEmptyContainer() else { return nil }
            node.reportReading(as: .object, expected: name)
            return OrderedEntries()
        }

        override func emptyValue(blank: () -> Node) -> OrderedEntries? { OrderedEntries() }
    }
}
