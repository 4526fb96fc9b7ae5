/// Decodes null as nil, and lets a property that fails become nil.
final class OptionalPlan<Wrapped: Decodable>: Plan<Wrapped?> {
    private let wrapped: Plan<Wrapped>

    init(_ plans: Plans) {
        self.wrapped = plans.plan(for: Wrapped.self)
    }

    override var nilValue: Wrapped?? { .some(nil) }
    override var defaultCase: Wrapped?? { wrapped.defaultCase == nil ? nil : nilValue }

    override func read(_ node: Node) throws -> Wrapped? {
        node.kind == .null ? nil : try wrapped.read(node)
    }

    override func recover(_ property: Property) throws -> Wrapped?? {
        var property = property
        property.isOptional =
            property.isOptional || property.forgivesOptional || property.owner.mode.contains(.fillsDefaults)
        return .some(try wrapped.recover(property))
    }
}
