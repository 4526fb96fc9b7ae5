/// Decodes an array directly, with its exact capacity when it fits the window.
final class ArrayPlan<Element: Decodable>: Plan<[Element]> {
    private let element: Plan<Element>

    init(_ plans: Plans) {
        self.element = plans.plan(for: Element.self)
    }

    override func read(_ node: Node) throws -> [Element] {
        guard node.kind == .array else { return try read(misshapen: node, wanting: .array) }
        guard !node.event.isOpen else { return try read(large: node) }
        if element.isScalar, let values = element.exactElements(of: node) { return values }
        let children = node.children
        guard children.count > 0 else { return [] }
        return try [Element](upTo: children.count) { try read(children, beside: node, into: &$0) }
    }

    @inline(never)
    private func read(large node: Node) throws -> [Element] {
        var values: [Element] = []
        try node.forEachRun { first, indices in
            let count = indices.count
            if values.count + count > values.capacity, let share = node.large?.shareRead, share > 0 {
                // Few, large steps save copying and touching fresh pages. No step is so large that a bad guess hurts.
                var factor = 1.05 / share
                while factor > 16 { factor /= 16 }
                values.reserveCapacity(Int(Double(values.count + count) * max(factor, 1.25)))
            }
            try values.append(upTo: count) { try read(indices, beside: first, into: &$0) }
        }
        return values
    }

    @inline(__always)
    private func read(_ indices: EventView.Siblings, beside node: Node, into values: inout ArrayRoom<Element>) throws {
        for index in indices {
            do {
                try values.append { try element.read(node.at(index)) }
            } catch {
                values = try recover(node.at(index), from: error, into: values)
            }
        }
    }

    /// Apart, so that the usual path needs no metadata for an optional.
    @inline(never)
    private func recover(_ node: Node, from error: any Error, into values: ArrayRoom<Element>) throws -> ArrayRoom<
        Element
    > {
        var values = values
        if let value = try element.recover(element: node, from: error) { values.append { value } }
        return values
    }

    override func wrapping(lone node: Node) -> [Element]? {
        if node.kind == .null || node.kind == .array || node.kind == .string && node.event.length == 0 { return nil }
        return try? node.session.attempt { [try element.read(node.with(node.mode.strict))] }
    }

    override func emptyValue(blank: () -> Node) -> [Element]? { [] }
}
