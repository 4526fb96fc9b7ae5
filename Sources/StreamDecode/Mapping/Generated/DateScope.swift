/// The time in which one property's `@From(date:)` holds. It reaches the values that are read with `usesMapperDates`.
struct DateScope {
    private let outerStrategy: (strategy: DateStrategy, number: Int)?
    /// What a hand-written subclass has set on its mapper, which must not override the property's strategy.
    private let outerState: AnyObject?

    /// - Parameter property: A number that no other property of the model has.
    init(at object: Node, _ strategy: DateStrategy, property: Int) {
        (outerStrategy, outerState) = (object.session.mapperDateStrategy, object.context.modelState.take())
        // A mapper numbers its own strategies from 0 up.
        object.session.mapperDateStrategy = (strategy, -1 - property)
    }

    func end(at object: Node) {
        (object.session.mapperDateStrategy, object.context.modelState) = (outerStrategy, outerState)
    }
}
