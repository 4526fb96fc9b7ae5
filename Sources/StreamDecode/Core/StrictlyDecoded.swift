/// A model inside which nothing is converted, defaulted or skipped, whatever the decoder says.
///
/// It is for "try `Cat`, else `Dog`": a lenient `Cat` would accept any object.
public protocol StrictlyDecoded: Decodable {}
