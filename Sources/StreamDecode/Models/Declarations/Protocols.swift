/// A model with one-line calls, which are lenient unless they are given another decoder.
///
///     struct User: Deserializable {
///         var name = "guest"
///         var age = 0
///     }
///     let user = try User.deserialize(json: #"{"age": "18"}"#)
public protocol Deserializable: DeclaresDefaults, FinishesMapping {}

extension Deserializable {
    /// Does nothing.
    public mutating func didFinishMapping() throws {}
}
