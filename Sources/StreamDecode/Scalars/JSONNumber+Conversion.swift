#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension JSONNumber {
    /// The number, if it is exactly an integer that fits.
    public var intValue: Int? { integer() }
    /// The nearest `Double`, if the number is within its range.
    public var doubleValue: Double? { fractional() }
    /// The number to 38 digits, if it is within the range of `Decimal`.
    public var decimalValue: Decimal? { fractional() }

    private func integer<Integer: FixedWidthInteger>() -> Integer? {
        isFinite ? description.withBytes { NumberText($0).integer(truncating: false) } : nil
    }

    private func fractional<Scalar: FractionalScalar>() -> Scalar? {
        description.withBytes { isFinite ? .nearest(to: NumberText($0)) : .nonFinite(NumberText($0).nonFiniteValue) }
    }

    /// The number in the plainest Swift type that holds it exactly, if there is one.
    var exactValue: (any Codable)? {
        if let integer = intValue { return integer }
        if let unsigned: UInt64 = integer() { return unsigned }
        if let double = exactFraction { return double }
        if let decimal = decimalValue, JSONNumber(validText: decimal.description) == self { return decimal }
        return nil
    }

    /// The number, if it is not written as an integer and a `Double` prints with the same value.
    var exactFraction: Double? {
        guard !description.utf8.dropFirst().allSatisfy(\.isDigit), let double = doubleValue else { return nil }
        return JSONNumber(double) == self ? double : nil
    }
}

extension JSONValue {
    /// The number, if this is exactly an integer that fits.
    public var intValue: Int? { numberValue?.intValue }
    /// The nearest `Double`, if this is a number within its range.
    public var doubleValue: Double? { numberValue?.doubleValue }
}
