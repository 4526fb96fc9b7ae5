// The numbers that only JSON5 has.
extension NumberText {
    var isHex: Bool { digitsStart &+ 1 < bytes.count && bytes[digitsStart &+ 1] | 0x20 == UInt8(ascii: "x") }

    /// The same number as JSON has it, or as `NaN`, `Infinity` or `-Infinity`.
    var plainText: String {
        if bytes.isNonFiniteWord { return JSONNumber(nonFiniteValue).description }
        var text = isHex ? decimalDigits : Array(bytes[digitsStart...])
        if let point = text.firstIndex(of: UInt8(ascii: ".")) {
            if text.dropFirst(point + 1).first?.isDigit != true { text.remove(at: point) }
            if point == 0 { text.insert(0x30, at: 0) }
        }
        return (isNegative ? "-" : "") + String(decoding: text, as: UTF8.self)
    }

    /// What `body` makes of a hexadecimal number's decimal form. Nil for any other number.
    func fromHex<Value>(_ body: (NumberText) -> Value) -> Value? {
        isHex ? plainText.withBytes { body(NumberText($0)) } : nil
    }

    /// Foundation takes a hexadecimal number for a fractional type only if it has 64 bits and needs no rounding.
    func exactly<Value>(_ signed: (Int64) -> Value?, _ unsigned: (UInt64) -> Value?) -> Value? {
        isNegative ? integer(truncating: false).flatMap(signed) : integer(truncating: false).flatMap(unsigned)
    }

    private var decimalDigits: [UInt8] {
        var lowestFirst: [UInt8] = [0]
        for byte in bytes.dropFirst(digitsStart + 2) {
            var carry = byte.hexDigitValue ?? 0
            for place in lowestFirst.indices {
                (carry, lowestFirst[place]) = (lowestFirst[place] * 16 + carry).quotientAndRemainder(dividingBy: 10)
            }
            if carry > 0 { lowestFirst += carry < 10 ? [carry] : [carry % 10, carry / 10] }
        }
        return lowestFirst.reversed().map { $0 + 0x30 }
    }
}

extension JSONNumber {
    @inline(__always)
    init(_ token: ScalarToken) {
        self.init(
            validText: token.event.isLoose
                ? NumberText(token.bytes).plainText : String(decoding: token.bytes, as: UTF8.self))
    }
}
