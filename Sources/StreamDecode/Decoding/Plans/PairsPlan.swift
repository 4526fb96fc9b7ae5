/// Decodes a dictionary with any other key, from the standard library's array of alternating keys and values.
final class PairsPlan<Key: Decodable & Hashable, Value: Decodable>: ModelPlan<[Key: Value]> {
    override func emptyValue(blank: () -> Node) -> [Key: Value]? { [:] }
}
