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
            let mayBeMadeUpFor =
                node.leniency.contains(.converts)
                || node.kind == .string && (Scalar.self == String.self || node.mayHoldNonConformingFloat)
            guard mayBeMadeUpFor else { throw refusal(of: node) }
            return try read(inexact: node)
        }
    }

    @inline(never)
    private func read(inexact node: Node) throws -> Scalar {
        let token = node.token
        if token.kind == .string {
            if Scalar.self == String.self, let text = try node.replacingInvalidUnicode(in: node.event) as? Scalar {
                return text
            }
            if node.mayHoldNonConformingFloat, let value = nonConformingFloat(node) { return value }
        }
        if node.leniency.contains(.converts), let value = Scalar.converted(token) {
            node.report(.converted, expected: name, action: "converted")
            return value
        }
        throw refusal(of: node)
    }

    private func refusal(of node: Node) -> DecodingError {
        guard isNumber, node.kind == .number || node.kind == .nonFiniteNumber else {
            return node.mismatch(Scalar.self, message: mismatchMessages[Int(node.kind.rawValue)])
        }
        return node.corrupted("The number \(node.excerpt ?? "") does not fit in \(name).")
    }

    private func nonConformingFloat(_ node: Node) -> Scalar? {
        if fractional != nil, let foreign = try? node.foreignContainer()?.decode(Scalar.self) { return foreign }
        guard case .convertFromString(let positive, let negative, let nan) = node.session.rules.floatStrategy,
            let fractional, Scalar.self != Decimal.self, let text = String.exact(node.token),
            let value: Double = text == positive ? .infinity : text == negative ? -.infinity : text == nan ? .nan : nil
        else { return nil }
        return fractional.nonFinite(value) as? Scalar
    }

    override func exactElements(of array: Node) -> [Scalar]? {
        Scalar.exactElements(ofArrayAt: array.index, in: array.context.events)
    }

    override func emptyValue(blank: () -> Node) -> Scalar? { Scalar.empty }
}

extension Node {
    fileprivate var mayHoldNonConformingFloat: Bool {
        if case .throw = session.rules.floatStrategy { context.foreignDecoders != nil } else { true }
    }

    /// The string that a date, URL or the like is written as. A number is never taken for one.
    func string(for type: Any.Type) throws -> String {
        guard kind == .string else { throw mismatch(kind == .null ? type : String.self, wanted: "String") }
        return try scalar()
    }
}
