#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A scalar that can hold a fraction.
protocol FractionalScalar: JSONScalar {
    /// The nearest value, or nil if the number is too large, or too small to tell from zero.
    static func nearest(to number: NumberText) -> Self?
    /// NaN or an infinity, if the type has it.
    static func nonFinite(_ value: Double) -> Self?
}

extension FractionalScalar {
    @inline(__always)
    static func exact(_ token: ScalarToken) -> Self? {
        if token.kind == .number { return nearest(to: NumberText(token.bytes)) }
        return token.kind == .nonFiniteNumber ? nonFinite(NumberText(token.bytes).nonFiniteValue) : nil
    }
}

extension FractionalScalar where Self: BinaryFloatingPoint {
    static func nonFinite(_ value: Double) -> Self? { Self(value) }
}

extension Double: FractionalScalar {
    static func nearest(to number: NumberText) -> Double? { number.binaryFloat() }
}

extension Float: FractionalScalar {
    static func nearest(to number: NumberText) -> Float? { number.binaryFloat() }
}

#if FULL_FOUNDATION
extension CGFloat: FractionalScalar {
    static func nearest(to number: NumberText) -> CGFloat? { NativeType.nearest(to: number).map { CGFloat($0) } }
}
#endif

extension Decimal: FractionalScalar {
    static func nearest(to number: NumberText) -> Decimal? { number.decimal }
    static func nonFinite(_ value: Double) -> Decimal? { value.isNaN ? .nan : nil }
}
