/// A dictionary that is searched with a `SearchKey`, so that a look-up makes no `String`. Its owner bounds its size.
struct KeyMap<Value>: ~Copyable {
    private var table: KeyTable = KeyTable()
    /// All the keys, one after another.
    private var text: PaddedText = PaddedText(capacity: 256)
    private var keys: GrowingBuffer<(start: Int, count: Int, head: UInt64, tail: UInt64)> = GrowingBuffer(capacity: 16)
    private var values: [Value] = []

    var count: Int { keys.count }

    subscript(key: SearchKey) -> Value? {
        @inline(__always) get { entry(for: key).map { values[$0] } }
    }

    mutating func set(_ value: Value, for key: SearchKey) {
        if let entry = entry(for: key) { return values[entry] = value }
        table.append(keys.count, withHash: key.hash)
        keys.append((text.count, key.count, key.head, key.tail))
        key.withBytes { text.append($0) }
        values.append(value)
    }

    @inline(__always)
    private func entry(for key: SearchKey) -> Int? {
        table.entry(withHash: key.hash) { entry in
            let (start, count, head, tail) = keys[entry]
            guard (count, head, tail) == (key.count, key.head, key.tail) else { return false }
            return key.longText == nil || key.matches(PaddedBytes(text).slice(at: start, count: count))
        }
    }
}
