/// A model with a last step, which runs once after it is decoded, and after that of its children.
public protocol FinishesMapping: Decodable {
    /// Completes or checks the model. An error that it throws counts as the model's own.
    mutating func didFinishMapping() throws
}
