/// An optional of any type.
protocol AnyOptional {
    static var anyNil: Any { get }
}

extension Optional: AnyOptional {
    static var anyNil: Any { Self.none as Any }
}
