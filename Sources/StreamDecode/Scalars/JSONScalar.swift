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
