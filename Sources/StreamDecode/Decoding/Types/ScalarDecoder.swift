#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Decodes a string, Boolean or number.
final class ScalarDecoder<Scalar: CoercibleScalar>: TypeDecoder<Scalar> {
    private let fractional: (any FractionalScalar.Type)? = Scalar.self as? any FractionalScalar.Type
    private let isNumber: Bool = Scalar.self != String.self && Scalar.self != Bool.self
    /// By the kind that was found. A model that probes with `try?` has an error made for most values.
    private let mismatchMessages: [String] = Event.Kind.allCases.map {
        $0.mismatchMessage(wanted: String(describing: Scalar.self))
    }

    override func read(_ node: Node) throws -> Scalar {
        try Scalar.exact(node.token) {
            guard node.kind == .string, Scalar.self == String.self || mayBeNonConformingFloat(node) else {
                return try converted(node)
            }
            return try read(unusualString: node)
        }
    }

    private func converted(_ node: Node) throws -> Scalar {
        guard node.leniency.contains(.converts) else { throw refusal(of: node) }
        let value = try Scalar.converted(node.token) { try coerced(node) }
        node.report(.converted, expected: name, action: "converted")
        return value
    }

    private func coerced(_ node: Node) throws -> Scalar {
        guard let value = Scalar.coerced(node.token) else { throw refusal(of: node) }
        guard node.coerces else { throw node.refusingLoss(with: refusal(of: node)) }
        return value
    }

    /// It is a separate function, since each optional in generic code costs a look-up of its metadata.
    private func read(unusualString node: Node) throws -> Scalar {
        guard Scalar.self == String.self else { return try nonConformingFloat(node) ?? converted(node) }
        return try node.replacingInvalidUnicode(in: node.event) as? Scalar ?? converted(node)
    }

    private func mayBeNonConformingFloat(_ node: Node) -> Bool {
        guard fractional != nil else { return false }
        return if case .throw = node.session.rules.floatStrategy { node.context.foreignDecoders != nil } else { true }
    }

    private func refusal(of node: Node) -> DecodingError {
        guard isNumber, node.kind == .number || node.kind == .nonFiniteNumber else {
            return node.mismatch(Scalar.self, message: mismatchMessages[Int(node.kind.rawValue)])
        }
        return node.corrupted("The number does not fit in \(name).")
    }

    private func nonConformingFloat(_ node: Node) -> Scalar? {
        if let foreign = try? node.foreignContainer()?.decode(Scalar.self) { return foreign }
        guard case .convertFromString(let positive, let negative, let nan) = node.session.rules.floatStrategy,
            let fractional, Scalar.self != Decimal.self, let text = String.exact(node.token),
            let value: Double = text == positive ? .infinity : text == negative ? -.infinity : text == nan ? .nan : nil
        else { return nil }
        return fractional.nonFinite(value) as? Scalar
    }

    override func elements(of array: Node) -> [Scalar]? {
        Scalar.exactElements(ofArrayAt: array.index, in: array.context.events)
    }

    override func emptyValue(blank: () -> Node) -> Scalar? { Scalar.empty }
}
