/// Makes a property's value out of what the file has. Name it in ``Transformed``.
///
///     enum Cents: ValueTransform {
///         static func value(from source: Int) -> Decimal { Decimal(source) / 100 }
///     }
public protocol ValueTransform {
    /// What the file has.
    associatedtype Source: Decodable
    /// The type of the property.
    associatedtype Value

    /// The property's value. An error counts as a value that cannot be read, so the lenient rules make up for it.
    static func value(from source: Source) throws -> Value
}

extension Optional: ValueTransform where Wrapped: ValueTransform {
    /// Nil for nil, and otherwise what the wrapped transform makes.
    public static func value(from source: Wrapped.Source?) throws -> Wrapped.Value? {
        try source.map(Wrapped.value(from:))
    }
}
