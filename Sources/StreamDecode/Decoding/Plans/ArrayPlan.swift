extension Array: PlanProviding where Element: Decodable {
    static func makePlan() -> AnyPlan? { ArrayPlan<Element>() }
}

extension Set: PlanProviding where Element: Decodable {
    static func makePlan() -> AnyPlan? { SetPlan<Element>() }
}

extension Optional: PlanProviding where Wrapped: Decodable {
    static func makePlan() -> AnyPlan? { OptionalPlan<Wrapped>() }
}

/// Decodes an array directly, with its exact capacity when it fits the window.
private final class ArrayPlan<Element: Decodable>: Plan<[Element]> {
    private let element: Plan<Element> = Plans.plan(for: Element.self)

    override func read(_ node: Node) throws -> [Element] {
        guard node.kind == .array else { return try read(misshapen: node, wanting: .array) }
        guard !node.event.isOpen else { return try read(large: node) }
        if element.isScalar, let values = element.exactElements(of: node) { return values }
        let count = Int(node.event.length)
        guard count > 0 else { return [] }
        return try [Element](unsafeUninitializedCapacity: count) { buffer, filled in
            try read(count, from: node.at(node.index &+ 1), into: buffer, filled: &filled)
        }
    }

    @inline(never)
    private func read(large node: Node) throws -> [Element] {
        var values: [Element] = []
        try node.forEachRun { first, count in
            if values.count + count > values.capacity, let share = node.large?.shareRead, share > 0 {
                // Few, large steps save copying and touching fresh pages. No step is so large that a bad guess hurts.
                var factor = 1.05 / share
                while factor > 16 { factor /= 16 }
                values.reserveCapacity(Int(Double(values.count + count) * max(factor, 1.25)))
            }
            try values.append(addingCapacity: count) { span in
                try span.withUnsafeMutableBufferPointer { try read(count, from: first, into: $0, filled: &$1) }
            }
        }
        return values
    }

    @inline(__always)
    private func read(
        _ count: Int, from first: Node, into buffer: UnsafeMutableBufferPointer<Element>, filled: inout Int
    ) throws {
        let start = buffer.baseAddress.unsafelyUnwrapped
        var index = first.index
        for _ in 0..<count {
            if try element.read(element: first.at(index), into: start + filled) { filled &+= 1 }
            index &+= Int(first.scope.events[index].span)
        }
    }

    override func wrapping(lone node: Node) -> [Element]? {
        if node.kind == .null || node.kind == .array || node.kind == .string && node.event.length == 0 { return nil }
        return try? node.session.attempt { [try element.read(node.with(node.mode.strict))] }
    }

    override func emptyValue(blank: () -> Node) -> [Element]? { [] }
}
