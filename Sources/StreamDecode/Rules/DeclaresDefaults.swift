/// A model whose own defaults, such as `var size = Size.medium`, are used under ``Leniency/fillDefaults``.
///
/// A default is taken from a fresh instance for each record, so records never share one. It is found by the name of
/// the key's case in `CodingKeys`, or by what the model encodes for the key when it is `Encodable` too.
public protocol DeclaresDefaults: Decodable {
    /// Creates the model with every property at its default.
    init()
}
