/// A transform that also works backwards, which makes ``Transformed`` `Encodable`.
public protocol ReversibleValueTransform: ValueTransform where Source: Encodable {
    /// What is written for the property's value.
    static func source(from value: Value) throws -> Source
}

extension Optional: ReversibleValueTransform where Wrapped: ReversibleValueTransform {
    /// Nil for nil, and otherwise what the wrapped transform writes.
    public static func source(from value: Wrapped.Value?) throws -> Wrapped.Source? {
        try value.map(Wrapped.source(from:))
    }
}
