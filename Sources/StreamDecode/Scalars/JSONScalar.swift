import Foundation

/// A value's event with its text. For a container the text is meaningless and is never read.
struct ScalarToken {
    let event: Event
    let start: UnsafePointer<UInt8>

    var kind: Event.Kind { event.kind }
    var bytes: Bytes { Bytes(start: start, count: Int(event.length)) }
    var text: StringToken { StringToken(bytes: bytes, hasEscapes: event.isMarked) }
}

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
        token.kind == .number ? NumberText(token.bytes).integer(truncating: false) : nil
    }
}

extension Int: JSONScalar {}
extension Int8: JSONScalar {}
extension Int16: JSONScalar {}
extension Int32: JSONScalar {}
extension Int64: JSONScalar {}
extension Int128: JSONScalar {}
extension UInt: JSONScalar {}
extension UInt8: JSONScalar {}
extension UInt16: JSONScalar {}
extension UInt32: JSONScalar {}
extension UInt64: JSONScalar {}
extension UInt128: JSONScalar {}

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

extension CGFloat: FractionalScalar {
    static func nearest(to number: NumberText) -> CGFloat? { NativeType.nearest(to: number).map { CGFloat($0) } }
}

extension Decimal: FractionalScalar {
    static func nearest(to number: NumberText) -> Decimal? { number.decimal }
    static func nonFinite(_ value: Double) -> Decimal? { value.isNaN ? .nan : nil }
}
