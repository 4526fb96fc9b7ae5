/// The tokenizer that needs no C library. It has no state of its own: the nesting says all there is to know.
struct BuiltInTokenizer: Tokenizer {
    func record(from token: Token, upTo end: Int, into window: Window, nesting: inout Nesting) {
        nesting.record(upTo: end - token.range.upperBound + 1, into: window) { recorder in
            recorder.record(token)
            // The scan has no way in between a key and its value, which comes here as the next token instead.
            guard token.kind != .key else { return }
            Self.scan(from: token.range.upperBound, upTo: end, into: &recorder)
        }
    }

    /// A function of its own, so that the scan has the registers to itself.
    @inline(never)
    private static func scan(from offset: Int, upTo end: Int, into recorder: inout EventRecorder) {
        var scan = PlainScan(recorder: recorder, from: offset, upTo: end)
        scan.run()
        recorder = scan.recorder
    }

    func release(textBefore offset: Int) {}
    func forgetPlace() {}
    func startAnotherDocument(isAfterCleanEnd: Bool) {}
}

/// One pass over plain JSON. It stops, without a word, before anything that is cut, unusual or wrong.
///
/// All of it is inlined into one loop, with its state in registers. No search checks for the end of the text: the
/// zeros that follow it match nothing. A token is recorded only if it ends by `end`.
struct PlainScan {
    private(set) var recorder: EventRecorder
    /// Both count from the start of the window's text.
    private var index: Int
    private let end: Int
    /// The length of the last indentation.
    private var indentation: Int = 0

    @inline(always)
    init(recorder: EventRecorder, from offset: Int, upTo endOffset: Int) {
        self.recorder = recorder
        self.index = offset &- recorder.textOffset
        self.end = endOffset &- recorder.textOffset
    }

    @inline(always) private var text: Bytes { recorder.text.readable }
    @inline(always) private var offset: Int { index &+ recorder.textOffset }

    /// Starts after a value or an opening bracket.
    @inline(always)
    mutating func run() {
        while true {
            var byte = skipWhitespace()
            let frame = recorder.innermost
            if byte == "]" || byte == "}" {
                guard closing(isObject: byte == "}") else { return }
                continue
            }
            if frame.children > 0, !recorder.isAtTopLevel {
                guard byte == "," else { return }
                byte = skipComma()
            }
            if frame.isObject {
                guard byte == "\"", key(), skipWhitespace() == ":" else { return }
                index &+= 1
                byte = skipWhitespace()
            }
            guard value(startingWith: byte) else { return }
        }
    }

    /// Records a scalar, or the opening of a container.
    @inline(always)
    private mutating func value(startingWith byte: Unicode.Scalar) -> Bool {
        if byte == "\"" { return string() }
        if byte == "{" || byte == "[" { return opening(byte == "{" ? .object : .array) }
        let (kind, tokenEnd): (Event.Kind, Int?) =
            switch byte {
            case "t": (.true, text.end(of: "true", at: index))
            case "f": (.false, text.end(of: "alse", at: index &+ 1))
            case "n": (.null, text.end(of: "null", at: index))
            default: (.number, text.endOfNumber(at: index, before: end))
            }
        guard let tokenEnd, tokenEnd <= end, recorder.recordBare(kind, offset: offset, length: tokenEnd &- index)
        else { return false }
        index = tokenEnd
        return true
    }

    @inline(always)
    private mutating func opening(_ kind: Event.Kind) -> Bool {
        guard index < end, recorder.recordOpening(kind, offset: offset) else { return false }
        index &+= 1
        return true
    }

    /// Returns false once the top level is full too, so that a line's scan does not run on into the next.
    @inline(always)
    private mutating func closing(isObject: Bool) -> Bool {
        guard index < end, !recorder.isAtTopLevel, recorder.innermost.isObject == isObject else { return false }
        recorder.recordEnd(isObject ? .objectEnd : .arrayEnd, offset: offset)
        index &+= 1
        return recorder.acceptsValue
    }

    @inline(always)
    private mutating func string() -> Bool {
        guard let (quote, hasEscapes) = text.closingQuote(from: index &+ 1, before: end),
            recorder.recordString(offset: offset &+ 1, length: quote &- index &- 1, hasEscapes: hasEscapes)
        else { return false }
        index = quote &+ 1
        return true
    }

    @inline(always)
    private mutating func key() -> Bool {
        let (stop, isPlain) = text.quote(from: index &+ 1) { $0.unusualInKey }
        var (quote, hasEscapes) = (stop, false)
        guard stop < end else { return false }
        if !isPlain {
            guard let found = text.closingQuote(pastEscapesFrom: stop, before: end) else { return false }
            (quote, hasEscapes) = found
        }
        recorder.recordKey(offset: offset &+ 1, length: quote &- index &- 1, hasEscapes: hasEscapes, isPlain: isPlain)
        index = quote &+ 1
        return true
    }

    /// A line after a comma is indented like the one before. Only checking that lets the processor work ahead.
    @inline(always)
    private mutating func skipComma() -> Unicode.Scalar {
        index &+= 1
        if text[index] == UInt8(ascii: "\n"), case let guess = index &+ 1 &+ indentation,
            text.firstMatch(from: index &+ 1, { $0.endsOfIndentation }) >= guess, text[guess] > UInt8(ascii: " ")
        {
            index = guess
            return Unicode.Scalar(text[guess])
        }
        return skipWhitespace()
    }

    /// Returns the byte that it stops at.
    @inline(always)
    private mutating func skipWhitespace() -> Unicode.Scalar {
        var byte = text[index]
        while byte <= UInt8(ascii: " "), byte.isJSONWhitespace {
            index &+= 1
            byte = text[index]
            // A single space is the usual case, and indentation the next.
            guard byte <= UInt8(ascii: " ") else { break }
            indentation = text.firstMatch(from: index) { $0.endsOfIndentation } &- index
            index &+= indentation
            byte = text[index]
        }
        return Unicode.Scalar(byte)
    }
}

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
