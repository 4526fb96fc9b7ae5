import Foundation

/// Decodes a model. Subclasses change how it is made; the rules around that are the same for all.
class ModelPlan<Model: Decodable>: Plan<Model> {
    private let isStrict: Bool = Model.self is any StrictlyDecoded.Type
    private let finishesMapping: Bool = Model.self is any FinishesMapping.Type
    private let caseDefaultable: (any CaseDefaultable.Type)? = Model.self as? any CaseDefaultable.Type

    override var defaultCase: Model? { caseDefaultable?.defaultCase as? Model }

    /// Runs the model's initialiser.
    func make(_ node: Node) throws -> Model {
        try Model(from: node)
    }

    override func read(_ node: Node) throws -> Model {
        let event = node.event
        guard event.kind.isContainer, !event.isOpen, !isStrict, !finishesMapping else { return try read(unusual: node) }
        return try make(node.asModel(self))
    }

    @inline(never)
    private func read(unusual node: Node) throws -> Model {
        let node = isStrict ? node.with(node.mode.strict) : node
        let model = try node.kind.isContainer ? read(container: node) : read(scalar: node)
        return finishesMapping ? try finished(model) : model
    }

    private func read(container node: Node) throws -> Model {
        guard node.event.isOpen else { return try make(node.asModel(self)) }
        return try node.finishingLargeObjects { try make(node.asModel(self)) }
    }

    /// Tries strictly first, so that a type that probes with `try?` takes the same case as without leniency.
    private func read(scalar node: Node) throws -> Model {
        guard !node.mode.isDisjoint(with: .conversions) else { return try make(node) }
        do {
            return try node.session.attempt { try make(node.with(node.mode.subtracting(.conversions))) }
        } catch {
            guard node.session.isRepairable(error) else { throw error }
            if let model = try? readEmbedded(in: node, with: read(container:)) { return model }
            guard node.mode.contains(.converts), let model = converted(node) else { throw error }
            return model
        }
    }

    /// A scalar that strict decoding refused.
    func converted(_ node: Node) -> Model? {
        try? node.session.attempt { try make(node) }
    }

    override func emptyValue(blank: () -> Node) -> Model? {
        let node = blank()
        guard node.session.blankModels.insert(ObjectIdentifier(Model.self)).inserted else { return nil }
        defer { node.session.blankModels.remove(ObjectIdentifier(Model.self)) }
        // The property is one repair, however many defaults the model is made of.
        return try? node.session.attempt(keepsRepairs: false) { try read(node) }
    }
}

/// The model after its `didFinishMapping()`, if it has one.
func finished<Model>(_ model: Model) throws -> Model {
    guard var finishing = model as? any FinishesMapping else { return model }
    try finishing.didFinishMapping()
    return finishing as? Model ?? model
}

extension Plan {
    /// Reads the value out of a string that holds its JSON. Returns nil if the node is no such string.
    final func readEmbedded(in node: Node, with read: (Node) throws -> Value) throws -> Value? {
        guard let embedded = node.embeddedJSON else { return nil }
        return try node.session.attempt {
            node.report(.embeddedJSON, expected: name, action: "read the JSON in the string")
            return try read(embedded)
        }
    }

    /// What a collection makes of a value that is not a container of the right kind.
    @inline(never)
    final func read(misshapen node: Node, wanting container: Event.Kind) throws -> Value {
        if let value = try? readEmbedded(in: node, with: read) { return value }
        throw node.mismatch(container)
    }
}

extension CGSize: PlanProviding {
    private final class SizePlan: ModelPlan<CGSize> {
        override func converted(_ node: Node) -> CGSize? {
            guard let size = node.token.size else { return nil }
            node.report(.converted, expected: name, action: "converted")
            return size
        }

        override func emptyValue(blank: () -> Node) -> CGSize? { .zero }
    }

    static func makePlan() -> AnyPlan? { SizePlan() }
}
