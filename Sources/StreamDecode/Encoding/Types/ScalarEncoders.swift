#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

// One token each. Those that fill large arrays have a loop of their own.

final class StringEncoder: TypeEncoder<String> {
    override func write(_ value: String, to session: EncodingSession) throws { try session.tokens.write(value) }

    override func write(elements: [String], to session: EncodingSession) throws {
        try session.write(scalars: elements) { try $0.put(elements) }
    }
}

final class IntEncoder: TypeEncoder<Int> {
    override func write(_ value: Int, to session: EncodingSession) throws { try session.tokens.write(Int64(value)) }

    override func write(elements: [Int], to session: EncodingSession) throws {
        try session.write(scalars: elements) { try $0.put(elements) }
    }
}

final class DoubleEncoder: TypeEncoder<Double> {
    override func write(_ value: Double, to session: EncodingSession) throws {
        try value.isFinite ? session.tokens.write(finite: value) : session.write(nonFinite: value)
    }

    override func write(elements: [Double], to session: EncodingSession) throws {
        try session.write(scalars: elements) { try $0.put(elements, at: nil) }
    }
}

final class FloatEncoder: TypeEncoder<Float> {
    override func write(_ value: Float, to session: EncodingSession) throws {
        try value.isFinite ? session.tokens.write(finite: value) : session.write(nonFinite: value)
    }
}

final class BoolEncoder: TypeEncoder<Bool> {
    override func write(_ value: Bool, to session: EncodingSession) throws { try session.tokens.write(value) }
}

final class IntegerEncoder<Integer: FixedWidthInteger & Encodable>: TypeEncoder<Integer> {
    private let isSigned: Bool = Integer.isSigned
    private let isWide: Bool = Integer.bitWidth > 64

    override func write(_ value: Integer, to session: EncodingSession) throws {
        guard !isWide else { return try session.tokens.write(number: value.description) }
        let bits = UInt64(truncatingIfNeeded: value)
        try isSigned ? session.tokens.write(Int64(bitPattern: bits)) : session.tokens.write(bits)
    }
}

final class DecimalEncoder: TypeEncoder<Decimal> {
    override func write(_ value: Decimal, to session: EncodingSession) throws {
        try value.isNaN ? session.write(nonFinite: Double.nan) : session.tokens.write(finite: value)
    }
}

final class URLEncoder: TypeEncoder<URL> {
    override func write(_ value: URL, to session: EncodingSession) throws {
        try session.tokens.write(value.absoluteString)
    }
}

/// Writes the digits itself, since Foundation prints them with `snprintf`.
final class UUIDEncoder: TypeEncoder<UUID> {
    override func write(_ value: UUID, to session: EncodingSession) throws {
        try session.tokens.buffer.append(upTo: 39) { cursor in
            cursor.put("\"")
            value.withBytes { bytes in
                for index in bytes.indices {
                    if index == 4 || index == 6 || index == 8 || index == 10 { cursor.put("-") }
                    cursor.put(hexDigitsOf: bytes[index], from: Bytes("0123456789ABCDEF"))
                }
            }
            cursor.put(Bytes("\","))
        }
    }
}

final class DataEncoder: TypeEncoder<Data> {
    override func write(_ value: Data, to session: EncodingSession) throws {
        if case .base64 = session.rules.dataStrategy {
            try session.tokens.write(value.base64EncodedString())
        } else if case .custom(let encode) = session.rules.dataStrategy {
            try session.writeModel { try encode(value, $0) }
        } else {
            try session.writeModel { try value.encode(to: $0) }
        }
    }
}

extension EncodingSession {
    @inline(never)
    func write<Value: BinaryFloatingPoint>(nonFinite value: Value) throws {
        guard case .convertToString(let positive, let negative, let nan) = rules.floatStrategy else {
            throw refusal(ofNonFinite: value)
        }
        try tokens.write(value.isNaN ? nan : value > 0 ? positive : negative)
    }

    func refusal<Value: BinaryFloatingPoint>(ofNonFinite value: Value) -> EncodingError {
        refusal("Unable to encode \(Value.self).\(value) directly in JSON.", of: value)
    }
}
