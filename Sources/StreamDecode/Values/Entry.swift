/// One member of an object whose keys are data.
public struct Entry<Value> {
    /// The key, as the file has it.
    public let key: String
    /// The member's value.
    public let value: Value

    /// Creates an entry.
    public init(key: String, value: Value) {
        self.key = key
        self.value = value
    }
}

extension Entry: Equatable where Value: Equatable {}
extension Entry: Hashable where Value: Hashable {}
extension Entry: Sendable where Value: Sendable {}
