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
        if let values = element.exactElements(of: node) { return values }
        let count = Int(node.event.length)
        return try [Element](unsafeUninitializedCapacity: count) { buffer, filled in
            var index = node.index &+ 1
            for _ in 0..<count {
                try element.read(element: node.at(index)) {
                    buffer.initializeElement(at: filled, to: $0)
                    filled &+= 1
                }
                index &+= Int(node.scope.events[index].span)
            }
        }
    }

    private func read(large node: Node) throws -> [Element] {
        var values: [Element] = []
        try node.forEachChild { try element.read(element: $0) { values.append($0) } }
        return values
    }

    override func wrapping(lone node: Node) -> [Element]? {
        if node.kind == .null || node.kind == .array || node.kind == .string && node.event.length == 0 { return nil }
        return try? node.session.attempt { [try element.read(node.with(node.mode.strict))] }
    }

    override func emptyValue(blank: () -> Node) -> [Element]? { [] }
}

private final class SetPlan<Element: Decodable & Hashable>: Plan<Set<Element>> {
    private let array: Plan<[Element]> = Plans.plan(for: [Element].self)

    override func read(_ node: Node) throws -> Set<Element> {
        guard node.kind == .array else { return try read(misshapen: node, wanting: .array) }
        let element = Plans.plan(for: Element.self)
        var values: Set<Element> = []
        try node.forEachChild { try element.read(element: $0) { values.insert($0) } }
        return values
    }

    override func wrapping(lone node: Node) -> Set<Element>? { array.wrapping(lone: node).map { Set($0) } }
    override func emptyValue(blank: () -> Node) -> Set<Element>? { [] }
}

private final class OptionalPlan<Wrapped: Decodable>: Plan<Wrapped?> {
    private let wrapped: Plan<Wrapped> = Plans.plan(for: Wrapped.self)

    override var nilValue: Wrapped?? { .some(nil) }
    override var defaultCase: Wrapped?? { wrapped.defaultCase == nil ? nil : nilValue }

    override func read(_ node: Node) throws -> Wrapped? {
        node.kind == .null ? nil : try wrapped.read(node)
    }

    override func recover(_ property: Property) throws -> Wrapped?? {
        var property = property
        property.isOptional = property.isOptional || property.owner.mode.contains(.fillsDefaults)
        return .some(try wrapped.recover(property))
    }
}
