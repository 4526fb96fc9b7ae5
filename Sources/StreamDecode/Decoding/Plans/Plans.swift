import Foundation

/// A type with a plan of its own. Everything else is a model, decoded through `init(from:)`.
protocol PlanProviding {
    /// A `Plan<Self>`, or nil to decode this one as a model.
    static func makePlan() -> AnyPlan?
}

/// A way to make models other than `init(from:)`. A front conforms `Plans` to it, so that this folder need not know it.
protocol ModelFront {
    /// A `Plan` for the type, or nil if it does not belong to this front.
    static func makePlan(forModel type: Any.Type) -> AnyPlan?
}

/// The plan for each type.
enum Plans {
    /// Lends the plan without touching its reference count, which threads would fight over.
    @inline(__always)
    static func with<Value: Decodable, Result>(
        _ type: Value.Type, in cache: TypeCache, _ body: (Plan<Value>) throws -> Result
    ) rethrows -> Result {
        let entry = cache.entry(for: ObjectIdentifier(type)) { make(type) }
        return try Unmanaged<Plan<Value>>.fromOpaque(entry)._withUnsafeGuaranteedRef(body)
    }

    static func plan<Value: Decodable>(for type: Value.Type) -> Plan<Value> {
        with(type, in: .plans) { $0 }
    }

    @inline(never)
    private static func make<Value: Decodable>(_ type: Value.Type) -> Plan<Value> {
        var plan = (type as? any PlanProviding.Type)?.makePlan()
        if let scalar = type as? any CoercibleScalar.Type { plan = scalarPlan(scalar) }
        plan = plan ?? ((Self.self as Any.Type) as? any ModelFront.Type)?.makePlan(forModel: type)
        return plan as? Plan<Value> ?? ModelPlan<Value>()
    }

    private static func scalarPlan<Scalar: CoercibleScalar>(_ type: Scalar.Type) -> AnyPlan {
        ScalarPlan<Scalar>()
    }
}
