/// How to decode one type. It is chosen once, so that no value pays for a cast. Subclasses override `read`.
class TypeDecoder<Value: Decodable>: AnyTypeDecoder {
    init() {
        super.init(Value.self)
    }

    /// The value, converted if the node's rules allow it, but never a default.
    func read(_ node: Node) throws -> Value {
        try Value(from: node)
    }

    /// The values of an array that fits the window, if there is a shortcut and all of them are exact.
    func exactElements(of array: Node) -> [Value]? { nil }

    /// Whether `reshaped` or `wrapping` may have an answer.
    var isCollection: Bool { false }

    /// The collection that a container of the other kind stands for. See `TypeDecoder+Misfits.swift`.
    func reshaped(_ node: Node) throws -> Value? { nil }

    /// The value that a lone element stands for, if this is a collection.
    func wrapping(lone node: Node) throws -> Value? { nil }

    /// The last resort among the defaults. `blank` is an empty object at the property's place.
    func emptyValue(blank: () -> Node) throws -> Value? { nil }

    /// What stands in for an unknown value, as a property or as an element.
    var defaultCase: Value? { nil }

    /// Nil itself, if this is an optional.
    var nilValue: Value? { nil }

    /// Makes up for a property that is absent or that `read` failed on. Only an optional one comes back nil.
    func recover(_ property: Property) throws -> Value? {
        try property.recovered(with: self)
    }

    /// Makes up for an element that `read` failed on. Returns nil if it is to be dropped.
    final func recover(element node: Node, from error: any Error) throws -> Value? {
        guard node.session.isRepairable(error) else { throw error }
        return try converted(misfit: node, mayBeLone: false) ?? substitute(for: node, after: error)
    }

    /// The same for one that no conversion helps.
    final func substitute(for node: Node, after error: any Error) throws -> Value? {
        if node.leniency.fills(missing: node.kind == .null), let value = defaultCase {
            node.report(.defaulted, expected: name, action: nilValue == nil ? "used the default case" : "used nil")
            return value
        }
        guard node.leniency.contains(.skipsElements) || node.forgivesOptionals && nilValue != nil else { throw error }
        node.report(.skipped, expected: name, action: nilValue == nil ? "dropped" : "used nil", after: error)
        return nilValue
    }

    /// Reads an array element or dictionary value and passes it on, unless it is dropped.
    @inline(__always)
    final func read(element node: Node, then add: (consuming Value) -> Void) throws {
        do {
            add(try read(node))
        } catch {
            try recover(element: node, from: error, then: add)
        }
    }

    /// Apart, so that the usual path needs no metadata for an optional.
    @inline(never)
    private func recover(element node: Node, from error: any Error, then add: (consuming Value) -> Void) throws {
        if let value = try recover(element: node, from: error) { add(value) }
    }
}
