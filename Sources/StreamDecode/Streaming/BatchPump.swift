/// Gathers the items of another pump into arrays. What it has gathered comes before any error.
final class BatchPump<Item>: Pump<[Item]> {
    private let base: Pump<Item>
    private let size: Int
    private var batch: [Item] = []
    /// What the base had not read when the batch began.
    private var unreadBeforeBatch: FilePart?

    init(_ base: Pump<Item>, size: Int) {
        self.base = base
        self.size = max(size, 1)
    }

    override func produce() throws -> [Item]? {
        if batch.isEmpty { unreadBeforeBatch = unread }
        do {
            while batch.count < size, let item = try base.next() { batch.append(item) }
        } catch  where !(error is NeedsInput) && !batch.isEmpty {
            // The base throws it again at the next call.
        }
        return takeBatch()
    }

    override var unread: FilePart? { batch.isEmpty ? base.lock.withLock { base.unread } : unreadBeforeBatch }

    override func takeUnfinished() -> [Item]? {
        if let last = base.lock.withLock(base.takeUnfinished) { batch.append(last) }
        return takeBatch()
    }

    override func kept<Value: Decodable>(_ type: Value.Type, at path: JSONPath) throws -> Value? {
        try base.lock.withLock { try base.kept(type, at: path) }
    }

    private func takeBatch() -> [Item]? {
        defer { batch = [] }
        return batch.isEmpty ? nil : batch
    }
}
