/// Hands over a stream's items one at a time. The sync, async and push streams each wrap one.
class Pump<Item> {
    /// Guards all of a pump. It is recursive so that a callback may ask for a kept value.
    final let lock: RecursiveLock = RecursiveLock()
    @exclusivity(unchecked) private var calls: CallGuard = CallGuard()

    /// Nil at the end. A call that throws `NeedsInput` can be repeated; any other error is thrown from then on.
    final func next() throws -> Item? {
        try lock.withLock {
            try calls.enter()
            defer { calls.leave() }
            return try releasingTemporaries { try produce() }
        }
    }

    /// What `next` returns. It is never called from inside itself.
    func produce() throws -> Item? { nil }

    /// What has been neither handed over nor dropped, if the source is a regular file.
    var unread: FilePart? { nil }

    /// Gives up an item that is waiting for more input, because none will come.
    func takeUnfinished() -> Item? { nil }

    func kept<Value: Decodable>(_ type: Value.Type, at path: JSONPath) throws -> Value? {
        throw JSONPathError(path: path.description, reason: "it is not one of the paths that were passed as keeping:.")
    }
}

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
