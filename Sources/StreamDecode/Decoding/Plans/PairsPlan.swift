final class PairsPlan<Key: Decodable & Hashable, Value: Decodable>: ModelPlan<[Key: Value]> {
    override func emptyValue(blank: () -> Node) -> [Key: Value]? { [:] }
}
