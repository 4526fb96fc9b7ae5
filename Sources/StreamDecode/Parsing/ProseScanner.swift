/// Passes the text around a document, for `SyntaxOptions.surroundingText`. It resumes where it stopped.
///
/// A bracket that does not open the document may open a broken one, so all that it holds is passed over with it. The
/// exception is a stray bracket, which reads as part of a sentence. Where a broken document ends can only be guessed, so a
/// bracket that closes after the document shows that this was only a part of something, and is an error.
struct ProseScanner {
    /// How much text may stand before the document, not counting a model's thoughts.
    private static var maxBytes: Int { 64 << 10 }

    private let options: (syntax: SyntaxOptions, allowsJSON5: Bool)
    private var searchEnd: Int = Self.maxBytes
    /// The last byte, and the last one that was no space or tab.
    private var previous: UInt8 = 0x0A
    private var lead: UInt8 = 0x0A
    private var isBlank: Bool = true
    /// How much white space is known to follow the bracket that waits for its first token.
    private var blankBytes: Int = 0

    /// How many brackets are open in a part that is being passed over.
    private var depth: Int = 0
    private var hasStrayBracket: Bool = false
    private var hasPassedBracket: Bool = false
    /// Whether a `]` after the document would close a range, as in `(0, 1]`.
    private var isInRange: Bool = false
    private var openQuote: UInt8?
    private var isEscaped: Bool = false
    /// Whether this is inside the `<think>` block of a language model.
    private var isInThought: Bool = false
    private var hasHadThought: Bool = false
    /// Whether nothing but white space and commas has come since the document.
    private var touchesDocument: Bool = true

    init(options: ReadingOptions) {
        self.options = (options.syntax, options.allowsJSON5)
    }

    /// Moves `offset` on, to the document's opening bracket if it returns true.
    mutating func findDocument(in window: Window, from offset: inout Int, before end: Int, isFinal: Bool)
        throws(GapScanner.Failure) -> Bool
    {
        while offset < end, isInThought || offset < searchEnd {
            let rest = Prose(window.bytes(in: offset..<end), isFinal: isFinal)
            guard let tag = thoughtTag(at: rest) else { return false }
            if tag.length > 0 {
                offset += tag.length
                (isInThought, isBlank, lead, searchEnd) = (tag.opens, false, 0x0A, offset + Self.maxBytes)
                (depth, hasStrayBracket, openQuote, hasHadThought) = (0, false, nil, true)
                continue
            }
            if !isInThought {
                if depth == 0, openQuote == nil, rest.startsWithBracket {
                    guard let role = role(ofBracketAt: rest) else { return false }
                    blankBytes = 0
                    switch role {
                    case .document: return true
                    case .passedOver: depth = 1
                    case .stray: hasStrayBracket = true
                    }
                    hasPassedBracket = true
                } else if depth > 0 || hasStrayBracket, !pass(rest) {
                    return false
                }
                note(rest.first)
            }
            offset += 1
        }
        if isInThought ? isFinal : offset >= searchEnd || isFinal && !isBlank {
            throw GapScanner.Failure(fault: isInThought ? .unclosedThought : .noDocumentInText, offset: offset)
        }
        return false
    }

    /// Moves `offset` through the text after the document, and throws if that shows the document not to be the answer.
    mutating func passRest(of window: Window, from offset: inout Int, before end: Int, isFinal: Bool)
        throws(GapScanner.Failure)
    {
        while offset < end {
            let rest = Prose(window.bytes(in: offset..<end), isFinal: isFinal)
            guard let tag = thoughtTag(at: rest), let isValue = continuesDocument(rest) else { return }
            if isValue { throw GapScanner.Failure(fault: .multipleValues, offset: offset) }
            if tag.length > 0 {
                guard tag.opens || isInThought || hasHadThought else {
                    throw GapScanner.Failure(fault: .draftInThought, offset: offset)
                }
                isInThought = tag.opens
            } else if hasPassedBracket, !isInThought {
                let isSmile = previous == UInt8(ascii: ":") || previous == UInt8(ascii: "-")
                let closes =
                    rest.first == UInt8(ascii: "}") || rest.first == UInt8(ascii: "]") && !isSmile && !isInRange
                if depth == 0, openQuote == nil, closes {
                    throw GapScanner.Failure(fault: .brokenDocumentInText, offset: offset)
                }
                guard pass(rest) else { return }
                isInRange = rest.first == UInt8(ascii: "(") || isInRange && !")]\n".utf8.contains(rest.first)
            }
            touchesDocument = touchesDocument && (rest.first.isJSONWhitespace || rest.first == UInt8(ascii: ","))
            if !rest.first.isJSONWhitespace || !touchesDocument { note(rest.first) }
            offset += max(tag.length, 1)
        }
    }

    private mutating func note(_ byte: UInt8) {
        previous = byte
        if byte != 0x20, byte != 0x09 { lead = byte }
        isBlank = isBlank && byte.isJSONWhitespace
    }

    /// A tag of length 0 is none. Inside brackets only one that closes counts, and in a string or backticks none does.
    private func thoughtTag(at rest: Prose) -> (length: Int, opens: Bool)? {
        guard rest.first == UInt8(ascii: "<"), openQuote == nil, previous != UInt8(ascii: "`") || isInThought else {
            return (0, false)
        }
        for tag in ["</think>", "</thinking>"] + (depth == 0 ? ["<think>", "<thinking>"] : []) {
            guard let isThere = rest.starts(with: tag) else { return nil }
            if isThere { return (tag.utf8.count, !tag.hasPrefix("</")) }
        }
        return (0, false)
    }

    /// Follows the brackets and strings of a part that is passed over. It returns false until enough has arrived.
    private mutating func pass(_ rest: Prose) -> Bool {
        if let quote = openQuote {
            let ends = rest.first == quote && !isEscaped
            (openQuote, isEscaped) = (ends ? nil : quote, !isEscaped && rest.first == UInt8(ascii: "\\"))
            return true
        }
        switch Unicode.Scalar(rest.first) {
        case "\"" where previous.isDigit, "'" where "[{,:= \t\n".utf8.contains(previous):
            // In `[a 5" disk]` and `[the '90s]` it opens no string.
            guard let isClosed = rest.closesQuoteOnLine else { return false }
            if isClosed { openQuote = rest.first }
        case "\"": openQuote = rest.first
        case "`" where lead == 0x0A && depth > 0:
            guard let isFence = rest.starts(with: "```") else { return false }
            if isFence { (depth, hasStrayBracket) = (0, true) }
        case "[", "{": depth += 1
        case "]", "}": depth = max(depth - 1, 0)
        default: break
        }
        return true
    }

    private enum BracketRole {
        case document, passedOver, stray
    }

    private mutating func role(ofBracketAt rest: Prose) -> BracketRole? {
        guard let isJSON = startsWithJSON(rest) else { return nil }
        let mayOpen = "\n\r=(".utf8.contains(lead) || lead == UInt8(ascii: ":") && rest.first == UInt8(ascii: "{")
        // An array of numbers must not wait for the end of its line.
        guard let isInterval = rest.isInterval(maxCommas: mayOpen && isJSON ? 1 : .max) else { return nil }
        guard let isQuoted = previous == UInt8(ascii: "`") ? rest.isAloneInBackticks : false else { return nil }
        if isInterval || isQuoted { return .stray }
        if mayOpen || isJSON { return mayOpen && isJSON ? .document : .passedOver }
        return rest.hasOnlyWordsOnLine.map { $0 ? .stray : .passedOver }
    }

    /// Whether another value, or after a comma another key, follows the document at once.
    private mutating func continuesDocument(_ rest: Prose) -> Bool? {
        guard touchesDocument else { return false }
        if "\"'".utf8.contains(rest.first) { return previous == UInt8(ascii: ",") }
        guard rest.startsWithBracket else { return false }
        guard let isNote = rest.first == UInt8(ascii: "[") ? rest.isNote : false else { return nil }
        return isNote ? false : startsWithJSON(rest)
    }

    /// Whether the first token after a bracket is JSON, or nil until enough of it has arrived.
    private mutating func startsWithJSON(_ rest: Prose) -> Bool? {
        let inside = rest.bytes.slice(1..<min(rest.bytes.count, Self.maxBytes))
        while blankBytes < inside.count, inside[blankBytes].isJSONWhitespace { blankBytes += 1 }
        return isJSON(inside.slice(blankBytes..<inside.count), after: rest.first)
            ?? (rest.isFinal || rest.bytes.count >= Self.maxBytes ? true : nil)
    }

    private func isJSON(_ token: Bytes, after bracket: UInt8) -> Bool? {
        guard let first = token.first else { return nil }
        if first.isDigit || "\"[]{}".utf8.contains(first) { return true }
        if first == UInt8(ascii: "/") { return options.syntax.contains(.comments) }
        if options.allowsJSON5, "'+.".utf8.contains(first) || bracket == UInt8(ascii: "{") && first.mayStartJSON5Name {
            return true
        }
        if first == UInt8(ascii: "-"), token.count > 1, token[1].isDigit { return true }
        let words =
            ["true", "false", "null"]
            + (options.syntax.contains(.nonFiniteNumbers) ? ["NaN", "Infinity", "-Infinity"] : [])
        guard let word = words.first(where: { zip($0.utf8, token).allSatisfy(==) }) else {
            return first == UInt8(ascii: "-") && token.count == 1 ? nil : false
        }
        return token.count > word.utf8.count ? !token[word.utf8.count].isASCIIName : nil
    }
}

/// The text that has arrived, from one byte on. Each question about it is nil while more text could change the answer.
private struct Prose {
    /// How far a question looks, so that text which arrives byte by byte is not scanned over and over.
    private static var reach: Int { 256 }

    let bytes: Bytes
    let isFinal: Bool

    init(_ bytes: Bytes, isFinal: Bool) {
        (self.bytes, self.isFinal) = (bytes, isFinal)
    }

    var first: UInt8 { bytes[0] }
    var startsWithBracket: Bool { first == UInt8(ascii: "[") || first == UInt8(ascii: "{") }

    func starts(with text: String) -> Bool? {
        guard zip(text.utf8, bytes).allSatisfy(==) else { return false }
        return bytes.count >= text.utf8.count ? true : isFinal ? false : nil
    }

    var closesQuoteOnLine: Bool? {
        decide(otherwise: bytes.count >= Self.reach) { byte, _ in
            byte.value == first ? true : byte == "\n" ? false : nil
        }
    }

    var isAloneInBackticks: Bool? { decide(otherwise: false) { byte, _ in byte == "`" } }

    /// Whether a word follows the bracket before any string does, as in `[1] Smith` and `[3 items omitted]`.
    var isNote: Bool? {
        decide(otherwise: false) { byte, _ in
            if "\"{\n".unicodeScalars.contains(byte) { return false }
            return UInt8(byte.value).isASCIILetter && !"truefalsnE".unicodeScalars.contains(byte) ? true : nil
        }
    }

    /// Whether the bracket opens a range, as in `[0, 1)`.
    func isInterval(maxCommas: Int) -> Bool? {
        guard first == UInt8(ascii: "[") else { return false }
        var (commas, parentheses) = (0, 0)
        return decide(otherwise: false) { byte, previous in
            switch byte {
            case "\"", "'", "[", "]", "{", "}", "\n", "\r": return false
            case "/" where previous == "/", "*" where previous == "/": return false
            case ")" where parentheses == 0: return true
            case "(", ")": parentheses += byte == "(" ? 1 : -1
            case ",": commas += 1
            default: break
            }
            return commas > maxCommas ? false : nil
        }
    }

    /// Whether only words follow the bracket on its line, as in `:-[ sorry`.
    var hasOnlyWordsOnLine: Bool? {
        var hasWord = false
        return decide(otherwise: false) { byte, previous in
            switch byte {
            case "\"", "[", "]", "{", "}", ":", "/": return false
            case "'" where !UInt8(previous.value).isASCIIName: return false
            case "\n", "\r": return hasWord && previous != ","
            default: hasWord = hasWord || byte > " "
            }
            return nil
        }
    }

    /// The first verdict on one of the bytes after the first.
    private func decide(otherwise: Bool, _ verdict: (Unicode.Scalar, _ previous: Unicode.Scalar) -> Bool?) -> Bool? {
        for index in 1..<min(bytes.count, Self.reach) {
            if let found = verdict(Unicode.Scalar(bytes[index]), Unicode.Scalar(bytes[index - 1])) { return found }
        }
        return isFinal || bytes.count >= Self.reach ? otherwise : nil
    }
}
