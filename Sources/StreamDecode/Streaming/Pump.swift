/// Hands over a stream's items one at a time. The sync, async and push streams are all fronts of one.
class Pump<Item> {
    @exclusivity(unchecked) private var calls: CallGuard = CallGuard()

    /// Nil at the end. A call that throws `NeedsInput` can be repeated; any other error is thrown from then on.
    final func next() throws -> Item? {
        try calls.enter()
        defer { calls.leave() }
        return try produce()
    }

    /// What `next` returns. It is never called from inside itself.
    func produce() throws -> Item? { nil }

    func kept<Value: Decodable>(_ type: Value.Type, at path: JSONPath) throws -> Value? {
        throw JSONPathError(path: path.description, reason: "it is not one of the paths that were passed as keeping:.")
    }
}
