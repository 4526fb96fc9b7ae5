// The tokens of JSON5, as Foundation reads it. No tokenizer knows them, so plain JSON never comes here.
extension TokenScanner {
    /// A string in either kind of quotes.
    @inline(never)
    mutating func json5String(_ bytes: Bytes, syntax: SyntaxOptions) -> Outcome {
        scanned = max(scanned, 1)
        while scanned < bytes.count {
            switch Unicode.Scalar(bytes[scanned]) {
            case Unicode.Scalar(bytes[0]): return .complete(length: scanned + 1)
            case ..<" " where syntax.contains(.controlCharacters): scanned += 1
            case "\n", "\r": return .invalid(.lineBreakInString, index: scanned)
            case ..<" ": return .invalid(.controlCharacter, index: scanned)
            case "\\":
                hasEscapes = true
                guard let length = bytes.json5EscapeLength(at: scanned) else {
                    return .invalid(.invalidEscape, index: scanned)
                }
                // A line feed may yet join an escaped carriage return.
                guard scanned + length < bytes.count else { return .incomplete }
                scanned += length
            default: scanned = bytes[0] == UInt8(ascii: "\"") ? bytes.endOfPlainText(from: scanned) : scanned + 1
            }
        }
        return .incomplete
    }

    /// A key without quotes.
    @inline(never)
    mutating func name(_ bytes: Bytes) -> Outcome {
        while scanned < bytes.count {
            let byte = bytes[scanned]
            if byte.isASCIIName || byte.isDigit {
                scanned += 1
                continue
            }
            let isEscape = byte == UInt8(ascii: "\\")
            guard let length = isEscape ? bytes.json5EscapeLength(at: scanned) : max((~byte).leadingZeroBitCount, 1)
            else { return .invalid(.invalidEscape, index: scanned) }
            guard scanned + length <= bytes.count else { return .incomplete }
            let character = bytes.slice(scanned..<scanned + length)
            guard let scalar = isEscape ? character.hexEscapedScalar : character.firstScalar,
                scalar.fitsName(atStart: scanned == 0)
            else {
                if isEscape { return .invalid(.invalidEscape, index: scanned) }
                return scanned == 0 ? .invalid(.unexpected(expecting: "a key"), index: 0) : .complete(length: scanned)
            }
            hasEscapes = hasEscapes || isEscape
            scanned += length
        }
        return .incomplete
    }

    /// A number, `NaN` or `Infinity`. It takes all that could be part of one, and judges that as a whole.
    mutating func json5Number(_ bytes: Bytes, endsWithInput: Bool) -> Outcome {
        while scanned < bytes.count, bytes[scanned].continuesJSON5Number { scanned += 1 }
        guard scanned < bytes.count || endsWithInput else { return .incomplete }
        let text = bytes.slice(0..<scanned)
        if text.isNonFiniteWord { return .complete(length: scanned) }
        var index = 0
        @discardableResult func take(_ choices: String) -> Bool {
            guard index < text.count, choices.utf8.contains(text[index]) else { return false }
            index += 1
            return true
        }
        func take(while passes: (UInt8) -> Bool) -> Int {
            let count = text[index...].prefix(while: passes).count
            index += count
            return count
        }
        take("+-")
        let startsWithZero = take("0")
        var isWhole: Bool
        if startsWithZero, take("xX") {
            let (zeros, digits) = (take { $0 == 0x30 }, take { $0.hexDigitValue != nil })
            // Writing it in decimal takes quadratic time.
            guard digits <= 32 else { return .invalid(.hexNumberTooLarge, index: 0) }
            isWhole = zeros + digits > 0
        } else {
            isWhole = startsWithZero || take(while: \.isDigit) > 0
            if take("."), take(while: \.isDigit) > 0 { isWhole = true }
            if isWhole, take("eE") {
                take("+-")
                isWhole = take(while: \.isDigit) > 0
            }
        }
        return isWhole && index == text.count ? .complete(length: index) : .invalid(.invalidNumber, index: index)
    }
}

extension UInt8 {
    var isASCIIName: Bool { isASCIILetter || self == UInt8(ascii: "_") || self == UInt8(ascii: "$") }
    var mayStartJSON5Name: Bool { isASCIIName || self == UInt8(ascii: "\\") || self >= 0x80 }
}

extension Bytes {
    /// For a token that is not empty: whether it is `NaN` or `Infinity`, with any sign.
    var isNonFiniteWord: Bool {
        let word = slice((self[0] < UInt8(ascii: ".") ? 1 : 0)..<count)
        return word.equals(Bytes("NaN")) || word.equals(Bytes("Infinity"))
    }

    /// For the whole of a token.
    var isJSONNumber: Bool {
        var scanner = TokenScanner()
        if case .complete(count) = scanner.number(self, endsWithInput: true) { return true }
        return false
    }

    /// The length of the JSON5 escape at `index`, or nil if it is invalid.
    fileprivate func json5EscapeLength(at index: Int) -> Int? {
        if let length = escapeLength(at: index) { return length }
        switch Unicode.Scalar(self[index + 1]) {
        case "'", "\n": return 2
        case "\r": return index + 2 < count && self[index + 2] == 0x0A ? 3 : 2
        case "x": return self[(index + 2)...].prefix(2).allSatisfy { $0.hexDigitValue != nil } ? 4 : nil
        default: return nil
        }
    }

    /// For the whole of an escape: what it stands for, if it has hexadecimal digits.
    var hexEscapedScalar: Unicode.Scalar? {
        count < 4 ? nil : Unicode.Scalar(dropFirst(2).reduce(0) { $0 * 16 + UInt32($1.hexDigitValue ?? 0) })
    }

    fileprivate var firstScalar: Unicode.Scalar? {
        var (decoder, iterator) = (UTF8(), makeIterator())
        guard case .scalarValue(let scalar) = decoder.decode(&iterator) else { return nil }
        return scalar
    }
}

extension Unicode.Scalar {
    /// As in the identifiers of ECMAScript 5.
    fileprivate func fitsName(atStart: Bool) -> Bool {
        if isASCII { return UInt8(value).isASCIIName || !atStart && UInt8(value).isDigit }
        switch properties.generalCategory {
        case .uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter, .letterNumber:
            return true
        case .nonspacingMark, .spacingMark, .decimalNumber, .connectorPunctuation: return !atStart
        default: return !atStart && (self == "\u{200C}" || self == "\u{200D}")
        }
    }
}
