/// A model with one-line calls, which are lenient unless they are given another decoder.
///
///     struct User: Deserializable {
///         var name = "guest"
///         var age = 0
///     }
///     let user = try User.deserialize(json: #"{"age": "18"}"#)
///
/// Swift makes no coding for the properties that a subclass adds. So a subclass that adds some must override
/// `init(from:)` and `encode(to:)`, or be `@Mappable`. Otherwise writing it throws, and so does reading a value for one
/// of them.
public protocol Deserializable: DeclaresDefaults, FinishesMapping {}

extension Deserializable {
    /// Does nothing.
    public mutating func didFinishMapping() throws {}
}

/// A model whose own defaults, such as `var size = Size.medium`, are used under ``Leniency/fillDefaults``.
///
/// A default is taken from a fresh instance for each record, so records never share one. It is found by the name of
/// the key's case in `CodingKeys`, or by what the model encodes for the key when it is `Encodable` too.
///
/// Keys in a `nestedContainer` have no declared defaults. A model whose `CodingKeys` is an alias of the keys of a type
/// that it holds gets empty values in place of its defaults, so give it keys of its own.
public protocol DeclaresDefaults: Decodable {
    /// Creates the model with every property at its default.
    init()
}

/// A model with a last step, which runs once after it is decoded, and after that of its children.
public protocol FinishesMapping: Decodable {
    /// Completes or checks the model. An error that it throws counts as the model's own.
    mutating func didFinishMapping() throws
}

/// An enum with a case that stands in for unknown values under ``Leniency/useDefaultCases`` or
/// ``Leniency/fillDefaults``, in arrays too.
public protocol CaseDefaultable: Decodable {
    /// The case to use for a value that is absent, null or unknown.
    static var defaultCase: Self { get }
}

/// A model inside which nothing is converted, defaulted or skipped, whatever the decoder says.
///
/// It is for "try `Cat`, else `Dog`": a lenient `Cat` would accept any object.
public protocol StrictlyDecoded: Decodable {}
