/// A cursor over the text of a date. A call that finds nothing leaves it where it was.
struct DateScanner {
    private let bytes: Bytes
    private var index: Int = 0

    init(_ bytes: Bytes) {
        self.bytes = bytes
    }

    var isAtEnd: Bool { index == bytes.count }
    var isAtLetter: Bool { !isAtEnd && bytes[index].isLetter }

    /// How many digits come next.
    var digitCount: Int {
        @inline(__always) get {
            var end = index
            while end < bytes.count, bytes[end].isDigit { end &+= 1 }
            return end &- index
        }
    }

    @inline(__always)
    func isAt(_ character: Unicode.Scalar, ahead: Int = 0) -> Bool {
        index &+ ahead < bytes.count && bytes[index &+ ahead] == character.value
    }

    @inline(__always)
    mutating func take(_ character: Unicode.Scalar) -> Bool {
        guard isAt(character) else { return false }
        index += 1
        return true
    }

    mutating func take(text: StaticString) -> Bool {
        guard bytes[index...].starts(with: Bytes(text)) else { return false }
        index += text.utf8CodeUnitCount
        return true
    }

    /// Takes one of the ASCII characters.
    @inline(__always)
    mutating func take(anyOf characters: StaticString) -> Unicode.Scalar? {
        guard !isAtEnd, Bytes(characters).contains(bytes[index]) else { return nil }
        index += 1
        return Unicode.Scalar(bytes[index - 1])
    }

    /// Formatters also write the two no-break spaces.
    @discardableResult
    mutating func takeSpaces() -> Bool {
        let start = index
        while take(" ") || !isAtEnd && bytes[index] >= 0x80 && (take(text: "\u{A0}") || take(text: "\u{202F}")) {}
        return index > start
    }

    /// 1 or -1. ISO 8601 prefers the minus sign to the hyphen.
    @inline(__always)
    mutating func sign() -> Int? {
        take("+") ? 1 : take("-") || isAt("\u{E2}") && take(text: "\u{2212}") ? -1 : nil
    }

    /// Takes as many digits as it may, which must be few.
    @inline(__always)
    mutating func number(digits: ClosedRange<Int>) -> Int? {
        var (end, value) = (index, 0)
        while end < bytes.count, end &- index < digits.upperBound, bytes[end].isDigit {
            value = value &* 10 &+ Int(bytes[end] &- 0x30)
            end &+= 1
        }
        guard end &- index >= digits.lowerBound else { return nil }
        index = end
        return value
    }

    /// All the digits that follow, as a number.
    mutating func digits() -> Double? {
        let range = index..<index + digitCount
        index = range.upperBound
        return range.isEmpty ? nil : NumberText(bytes.slice(range)).binaryFloat() ?? .infinity
    }

    /// A point or a comma, and digits.
    mutating func fraction() -> Double? {
        guard isAt(".") || isAt(","), index + 1 < bytes.count, bytes[index + 1].isDigit else { return nil }
        let start = index
        index += 1
        index += digitCount
        if bytes[start] == UInt8(ascii: ".") { return NumberText(bytes.slice(start..<index)).binaryFloat() ?? 0 }
        return Double("." + String(decoding: bytes[start + 1..<index], as: UTF8.self)) ?? 0
    }

    /// Gives `meaning` the next word in lower case, and takes the word if it has one.
    mutating func word<Meaning>(_ meaning: (String) -> Meaning?) -> Meaning? {
        let letters = bytes[index...].prefix(while: \.isLetter)
        guard !letters.isEmpty, let found = meaning(String(decoding: letters.map { $0 | 0x20 }, as: UTF8.self)) else {
            return nil
        }
        index += letters.count
        return found
    }

    mutating func take(wordAmong words: String...) -> Bool {
        word { words.firstIndex(of: $0) } != nil
    }

    /// The position of the name that the next word is, or is the first three letters or more of.
    mutating func name(among names: [String]) -> Int? {
        guard let found = word({ word in word.count >= 3 ? names.firstIndex { $0.hasPrefix(word) } : nil }) else {
            return nil
        }
        _ = take(".")
        return found
    }

    /// Takes all up to and including `close`, if the text goes on with `open`.
    mutating func take(from open: Unicode.Scalar, through close: UInt8) -> Bool {
        guard isAt(open), let end = bytes.index(ofByte: close, from: index) else { return false }
        index = end + 1
        return true
    }
}

extension UInt8 {
    fileprivate var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
}

extension DateScanner {
    /// `09:30`, `093000.5` or `9:30:00 PM`.
    ///
    /// - Parameter mayBeHourAlone: Whether `09` is a time, as it is after ISO 8601's `T`.
    mutating func time(mayBeHourAlone: Bool = false) throws(DateProblem) -> TimeOfDay {
        guard var hour = number(digits: isAt(":", ahead: 1) ? 1...1 : 2...2) else { throw .unrecognised }
        let hasColons = take(":")
        guard let minute = number(digits: 2...2) else {
            guard mayBeHourAlone, !hasColons else { throw .unrecognised }
            return try TimeOfDay(hour: hour, minute: 0, second: 0)
        }
        let hasSeconds = hasColons ? take(":") : digitCount > 0
        guard let second = hasSeconds ? number(digits: 2...2) : 0 else { throw .unrecognised }
        // A fraction of a minute is left for the caller to refuse.
        let fraction = hasSeconds ? fraction() ?? 0 : 0
        try takeHalfOfDay(for: &hour)
        return try TimeOfDay(hour: hour, minute: minute, second: second, fraction: fraction)
    }

    /// The seconds that the zone is ahead of UTC, or nil if none follows.
    mutating func zone() throws(DateProblem) -> Int? {
        if take("Z") || take("z") {
            _ = isAtEnd || take(from: "[", through: UInt8(ascii: "]"))
            return 0
        }
        var rest = self
        rest.takeSpaces()
        let isNamed = rest.isAtLetter && rest.take(wordAmong: "utc", "gmt", "ut", "z")
        guard let offset = try rest.offset() ?? (isNamed ? 0 : nil) else {
            if rest.takeZoneAbbreviation() { throw .namedZone }
            return nil
        }
        self = rest
        guard !isAtEnd else { return offset }
        // Go, JavaScript and Java follow the offset with the zone's name.
        rest.takeSpaces()
        if !isNamed && rest.takeZoneAbbreviation() || rest.take(from: "(", through: UInt8(ascii: ")"))
            || rest.take(from: "[", through: UInt8(ascii: "]"))
        {
            self = rest
        }
        return offset
    }

    private mutating func offset() throws(DateProblem) -> Int? {
        guard let sign = sign() else { return nil }
        guard let hours = number(digits: digitCount == 1 ? 1...1 : 2...2),
            let minutes = take(":") || digitCount > 0 ? number(digits: 2...2) : 0
        else { throw .unrecognised }
        guard hours < 24, minutes < 60 else { throw .nonexistent }
        return sign * (hours * 3600 + minutes * 60)
    }

    /// A word such as CET.
    private mutating func takeZoneAbbreviation() -> Bool {
        word { 3...5 ~= $0.count ? true : nil } ?? false
    }

    private mutating func takeHalfOfDay(for hour: inout Int) throws(DateProblem) {
        guard !isAtEnd, !isAt("Z") else { return }
        var rest = self
        rest.takeSpaces()
        guard rest.isAtLetter, let added = rest.word({ $0 == "am" ? 0 : $0 == "pm" ? 12 : nil }) else { return }
        guard 1...12 ~= hour else { throw .nonexistent }
        (self, hour) = (rest, hour % 12 + added)
    }
}
