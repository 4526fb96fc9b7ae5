extension ByteVector {
    var unusualInString: Matches { matches(below: 0x20) | matches(UInt8(ascii: "\\")) }
    var unusualInKey: Matches { !matches(0x20...0x7F) | matches(UInt8(ascii: "\\")) }
    var endsOfIndentation: Matches { !(matches(UInt8(ascii: " ")) | matches(UInt8(ascii: "\t"))) }
    var endsOfDigits: Matches { !matches(UInt8(ascii: "0")...UInt8(ascii: "9")) }
}

/// Searches for the ends of tokens, in a `PaddedText` with its padding. They return nil for one that is malformed.
extension Bytes {
    /// The test must match a zero byte, so that the search ends where the padding starts.
    @inline(__always)
    func firstMatch(from start: Int, _ test: (ByteVector) -> ByteVector.Matches) -> Int {
        var index = start
        while true {
            if let match = test(vector(at: index)).first { return index &+ match }
            index &+= ByteVector.count
        }
    }

    /// `word` has four letters.
    @inline(__always)
    func end(of word: StaticString, at index: Int) -> Int? {
        halfWord(at: index) == Bytes(word).halfWord(at: 0) ? index &+ 4 : nil
    }

    /// A number that reaches `limit` may go on after it, and so is nil too.
    @inline(__always)
    func endOfNumber(at start: Int, before limit: Int) -> Int? {
        let first = self[start] == UInt8(ascii: "-") ? start &+ 1 : start
        guard var end = endOfDigits(from: first), self[first] != UInt8(ascii: "0") || end == first &+ 1 else {
            return nil
        }
        if self[end] == UInt8(ascii: ".") {
            guard let fractionEnd = endOfDigits(from: end &+ 1) else { return nil }
            end = fractionEnd
        }
        if self[end] | 0x20 == UInt8(ascii: "e") {
            let hasSign = self[end &+ 1] == UInt8(ascii: "+") || self[end &+ 1] == UInt8(ascii: "-")
            guard let exponentEnd = endOfDigits(from: end &+ (hasSign ? 2 : 1)) else { return nil }
            end = exponentEnd
        }
        return end < limit ? end : nil
    }

    /// The next quote, unless an unusual byte comes first. The index is then one before which there is neither.
    ///
    /// The next token waits for the index, so only the comparison with a quote goes into it.
    @inline(__always)
    func quote(from start: Int, unless unusual: (ByteVector) -> ByteVector.Matches) -> (index: Int, isPlain: Bool) {
        var index = start
        while true {
            let (vector, quotes) = (vector(at: index), vector(at: index).matches(UInt8(ascii: "\"")))
            if unusual(vector).precede(quotes) { return (index, false) }
            if let match = quotes.first { return (index &+ match, true) }
            index &+= ByteVector.count
        }
    }

    /// The quote that ends the string that `start` lies in, and whether there are escapes between the two.
    @inline(__always)
    func closingQuote(from start: Int, before limit: Int) -> (index: Int, hasEscapes: Bool)? {
        let (stop, isPlain) = quote(from: start) { $0.unusualInString }
        guard isPlain else { return closingQuote(pastEscapesFrom: stop, before: limit) }
        return stop < limit ? (stop, false) : nil
    }

    @inline(never)
    func closingQuote(pastEscapesFrom start: Int, before limit: Int) -> (index: Int, hasEscapes: Bool)? {
        let first = firstMatch(from: start) { $0.endsOfPlainText }
        var index = first
        while index < limit, self[index] == UInt8(ascii: "\\"), let length = escapeLength(at: index) {
            index = firstMatch(from: index &+ length) { $0.endsOfPlainText }
        }
        return index < limit && self[index] == UInt8(ascii: "\"") ? (index, index > first) : nil
    }

    @inline(__always)
    private func endOfDigits(from start: Int) -> Int? {
        let end = firstMatch(from: start) { $0.endsOfDigits }
        return end > start ? end : nil
    }
}
