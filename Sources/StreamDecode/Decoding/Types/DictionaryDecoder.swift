/// Decodes an object into a dictionary. Its keys are data, so no strategy or rule touches them.
final class DictionaryDecoder<Key: Decodable & Hashable, Value: Decodable>: TypeDecoder<[Key: Value]> {
    private let value: TypeDecoder<Value>
    private let makeKey: (String, Node) throws -> Key

    init(_ decoders: TypeDecoders, makeKey: @escaping (String, Node) throws -> Key) {
        self.value = decoders.decoder(for: Value.self)
        self.makeKey = makeKey
    }

    override func read(_ node: Node) throws -> [Key: Value] {
        guard node.kind == .object else { return try read(misshapen: node, wanting: .object) }
        if let values: [Key: Value] = try node.openDictionary() { return values }
        var members = try ChildCursor(
            node, bytesPerChild: MemoryLayout<Key>.inGrowingTable + MemoryLayout<Value>.inGrowingTable)
        var values = [Key: Value](minimumCapacity: members.countInRun)
        while let member = try members.next() {
            guard let key = try member.dataKey(expected: value, makeKey), !values.has(key) else { continue }
            try value.read(element: member) { values.add($0, for: key) }
        }
        return values
    }

    override var isCollection: Bool { true }

    /// PHP writes an array for a table that is empty, or whose keys are 0, 1, 2 and so on.
    override func reshaped(_ node: Node) throws -> [Key: Value]? {
        guard node.kind == .array, try Key.self == Int.self || node.isEmptyContainer() else { return nil }
        node.reportReadingAsObject(expected: name)
        var (values, index) = ([Key: Value](), 0)
        var elements = try ChildCursor(node, bytesPerChild: MemoryLayout<(Key, Value)>.inGrowingTable)
        while let element = try elements.next(), let key = index as? Key {
            try value.read(element: element) { values.add($0, for: key) }
            index += 1
        }
        return values
    }

    override func emptyValue(blank: () -> Node) -> [Key: Value]? { [:] }
}

// Apart, so that their frames are not part of each level of a recursive value.
extension Dictionary {
    @inline(never)
    func has(_ key: Key) -> Bool { index(forKey: key) != nil }

    @inline(never)
    mutating func add(_ value: consuming Value, for key: Key) { updateValue(value, forKey: key) }
}

extension Node {
    /// Prepares to read this object as a dictionary. Returns the dictionary if another decoder had to read it.
    @inline(never)
    func openDictionary<Key: Decodable, Value: Decodable>() throws -> [Key: Value]? {
        context.openedObjects.takeKeysAsData(index)
        guard let container = try foreignContainerIfKeysWereRenamed() else { return nil }
        return try container.decode([Key: Value].self)
    }

    /// This member's key, or nil if it is bad and the rules drop the member.
    @inline(never)
    func dataKey<Key>(expected: AnyTypeDecoder, _ makeKey: (String, Node) throws -> Key) throws -> Key? {
        do {
            return try makeKey(try writtenKey(), self)
        } catch  where leniency.contains(.skipsElements) {
            report(.skipped, expected: expected.name, action: "dropped", after: error)
            return nil
        }
    }
}
