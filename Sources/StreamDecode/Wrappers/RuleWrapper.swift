/// A type that decodes the value it wraps under other rules than the decoder's.
protocol RuleWrapper: Decodable {
    associatedtype Value: Decodable

    init(wrappedValue: Value)
    static func change(_ mode: Mode) -> Mode
}

extension RuleWrapper {
    static func makePlan(_ plans: Plans) -> AnyPlan { RuleWrapperPlan<Self>(plans) }

    /// Decodes the wrapper as a property of which only the value is known, as under another decoder.
    static func decode(from decoder: any Decoder) throws -> Self {
        try Node.decode(from: decoder, plans: .shared) { node in
            try Plans.shared.plan(for: Self.self).required(Property(owner: node, key: nil, value: node))
        }
    }
}

private final class RuleWrapperPlan<Wrapper: RuleWrapper>: Plan<Wrapper> {
    private let wrapped: Plan<Wrapper.Value>

    init(_ plans: Plans) {
        self.wrapped = plans.plan(for: Wrapper.Value.self)
    }

    override func read(_ node: Node) throws -> Wrapper {
        Wrapper(wrappedValue: try wrapped.read(node.with(Wrapper.change(node.mode))))
    }

    override func recover(_ property: Property) throws -> Wrapper? {
        try wrapped.recover(property.with(Wrapper.change)).map(Wrapper.init(wrappedValue:))
    }
}
