/// Reads a plain object, or the exact name of a case, without a `Mapper`.
///
/// Generated code sets nothing on a mapper, so there is no state to clear away after it.
final class GeneratedDecoder<Model: _GeneratedModel>: MappableDecoder<Model> {
    private let calls: CompiledCalls<Model> = Model._compiledCalls as? CompiledCalls<Model> ?? CompiledCalls()
    private let hasNamedCases: Bool = Model._hasNamedCases

    override func read(_ node: Node) throws -> Model {
        if hasNamedCases { return try read(name: node) }
        @inline(__always) func make(_ node: Node) throws -> Model {
            guard needsNoMapper(node) else { return try self.make(node) }
            var reader = _PropertyReader(plain: node.forMapper)
            return try Model(_from: &reader)
        }
        defer { extendLifetime(node) }
        return try read(node, making: make)
    }

    override func elements(of array: Node) throws -> [Model]? {
        let first = array.at(array.children.index)
        guard needsNoPreparation(first), needsNoMapper(first) else { return nil }
        try array.checkStack()
        var elements = PlainElements(array.children, first: first.asModel(self).forMapper)
        var models = [Model]()
        defer { extendLifetime(array) }
        while true {
            do {
                try calls.append(&elements, &models)
                guard elements.take() else { return models }
                try append(unusual: array.at(elements.index), to: &models)
            } catch {
                try recover(array.at(elements.index), as: .element, from: error) { models.append($0) }
            }
        }
    }

    @inline(__always)
    private func needsNoMapper(_ node: Node) -> Bool { Members.isPlain(node) && node.context.modelState == nil }

    @inline(never)
    private func append(unusual element: Node, to models: inout [Model]) throws { models.append(try read(element)) }

    @inline(never)
    private func read(name node: Node) throws -> Model {
        guard isPlain, let name = String.exact(node.token) else { return try super.read(node) }
        return try calls.makeCase(name) { try super.read(node) }
    }
}
