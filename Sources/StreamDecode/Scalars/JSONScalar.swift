#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A type that is read straight from one token.
protocol JSONScalar: Decodable {
    /// The token's value, or nil if it is of another type or does not fit.
    static func exact(_ token: ScalarToken) -> Self?
}

extension String: JSONScalar {
    @inline(__always)
    static func exact(_ token: ScalarToken) -> String? {
        token.kind == .string ? token.text.string : nil
    }
}

extension Bool: JSONScalar {
    @inline(__always)
    static func exact(_ token: ScalarToken) -> Bool? {
        token.kind == .true ? true : token.kind == .false ? false : nil
    }
}

extension JSONScalar where Self: FixedWidthInteger {
    @inline(__always)
    static func exact(_ token: ScalarToken) -> Self? {
        guard token.kind == .number else { return nil }
        if let value = NumberText.value(ofShortDigits: token.padded) { return Self(exactly: value) }
        return NumberText(token.bytes).integer(truncating: false)
    }
}

extension Int: JSONScalar {}
extension Int8: JSONScalar {}
extension Int16: JSONScalar {}
extension Int32: JSONScalar {}
extension Int64: JSONScalar {}
@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Int128: JSONScalar {}
extension UInt: JSONScalar {}
extension UInt8: JSONScalar {}
extension UInt16: JSONScalar {}
extension UInt32: JSONScalar {}
extension UInt64: JSONScalar {}
@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension UInt128: JSONScalar {}

/// A value's event with its text. For a container the text is meaningless and is never read.
struct ScalarToken {
    let event: Event
    let padded: PaddedBytes

    var kind: Event.Kind { event.kind }
    var bytes: Bytes { padded.bytes }
    var text: StringToken { StringToken(text: padded, hasEscapes: event.hasEscapes) }
}

extension EventView {
    @inline(__always)
    func token(at index: Int) -> ScalarToken {
        ScalarToken(event: self[index], padded: text(of: self[index]))
    }
}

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

/// `Float` or `Double`. Naming their own conversions keeps generic code off the slow ones of `BinaryFloatingPoint`.
protocol MachineFloat: BinaryFloatingPoint, LosslessStringConvertible {
    /// `integer`, rounded to this type, times a power of two.
    init(rounding integer: Int64, times scale: Double)
}

extension Double: MachineFloat {
    init(rounding integer: Int64, times scale: Double) { self = Double(integer) * scale }
}

extension Float: MachineFloat {
    init(rounding integer: Int64, times scale: Double) { self = Float(Double(Float(integer)) * scale) }
}
