/// The plan for each type.
struct Plans: Sendable {
    /// A way to make models other than `init(from:)`.
    protocol Front: SendableMetatype {
        /// A `Plan` for the type, or nil if it does not belong to this front.
        static func makePlan(forModel type: Any.Type) -> AnyPlan?
    }

    private let cache: TypeCache = TypeCache()
    private let front: any Front.Type

    /// Its memory is never freed, so there is one for the process.
    init(front: any Front.Type) {
        self.front = front
    }

    @inline(__always)
    func with<Value: Decodable, Result>(_ type: Value.Type, _ body: (Plan<Value>) throws -> Result) rethrows -> Result {
        let plan: TypeCache.Reference<Plan<Value>> = cache.entry(for: type) { make(type) }
        return try plan.with(body)
    }

    func plan<Value: Decodable>(for type: Value.Type) -> Plan<Value> {
        with(type) { $0 }
    }

    /// What is known about a model that is made with a configuration, and so needs no more of a plan.
    func plan<Model>(forConfigured type: Model.Type) -> AnyPlan {
        (cache.entry(for: Configured<Model>.self) { AnyPlan(type) } as TypeCache.Reference<AnyPlan>).object
    }

    private enum Configured<Model> {}

    @inline(never)
    private func make<Value: Decodable>(_ type: Value.Type) -> Plan<Value> {
        var plan = (type as? any PlanProviding.Type)?.makePlan(self)
        if let scalar = type as? any CoercibleScalar.Type { plan = scalarPlan(scalar) }
        return (plan ?? front.makePlan(forModel: type)) as? Plan<Value> ?? ModelPlan<Value>()
    }

    private func scalarPlan<Scalar: CoercibleScalar>(_ type: Scalar.Type) -> AnyPlan {
        ScalarPlan<Scalar>()
    }
}
