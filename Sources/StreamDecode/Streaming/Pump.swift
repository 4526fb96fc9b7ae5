/// Hands over a stream's items one at a time. The sync, async and push streams are all fronts of one.
protocol Pump<Item>: AnyObject {
    associatedtype Item

    /// Nil at the end. A call that throws `NeedsInput` can be repeated; any other error is thrown from then on.
    func next() throws -> Item?
    func kept<Value: Decodable>(_ type: Value.Type, at path: JSONPath) throws -> Value?
}

extension Pump {
    func kept<Value: Decodable>(_ type: Value.Type, at path: JSONPath) throws -> Value? {
        throw JSONPathError(notKept: path)
    }
}

extension JSONPathError {
    init(notKept path: JSONPath) {
        self.init(path: path.description, reason: "it is not one of the paths that were passed as keeping:.")
    }
}
