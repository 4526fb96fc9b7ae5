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
