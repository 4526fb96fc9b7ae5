/// Passes the text before a document, for `SyntaxOptions.surroundingText`. It resumes where it stopped.
struct ProseScanner {
    static var maxBytes: Int { 64 << 10 }

    private let options: (syntax: SyntaxOptions, allowsJSON5: Bool)
    /// The last byte that was no space or tab.
    private var lead: UInt8 = 0x0A
    /// How many brackets are open in a part that is being passed over.
    private var depth: Int = 0
    private var isInString: Bool = false
    private var isEscaped: Bool = false
    /// How much white space is known to follow the bracket that waits for its first token.
    private var blankBytes: Int = 0
    private(set) var isBlank: Bool = true

    init(options: ReadingOptions) {
        self.options = (options.syntax, options.allowsJSON5)
    }

    /// Moves `offset` on, to the document's opening bracket if it returns true.
    mutating func findDocument(in window: Window, from offset: inout Int, before end: Int, isFinal: Bool) -> Bool {
        while offset < min(end, Self.maxBytes) {
            let byte = window.byte(at: offset)
            if depth > 0 {
                passInsideBrackets(byte)
            } else if "[{".utf8.contains(byte) {
                let inside = window.bytes(in: offset + 1..<min(end, offset + Self.maxBytes))
                guard
                    let isJSON = startsWithJSON(inside, of: byte)
                        ?? (isFinal || offset + Self.maxBytes <= end ? true : nil)
                else { return false }
                let mayOpen = "\n\r=(".utf8.contains(lead) || lead == UInt8(ascii: ":") && byte == UInt8(ascii: "{")
                if mayOpen, isJSON { return true }
                // Nothing inside JSON is the document. A stray bracket in a sentence may never close.
                (depth, blankBytes) = (mayOpen || isJSON ? 1 : 0, 0)
            }
            if byte != 0x20, byte != 0x09 { lead = byte }
            isBlank = isBlank && byte.isJSONWhitespace
            offset += 1
        }
        return false
    }

    private mutating func passInsideBrackets(_ byte: UInt8) {
        switch Unicode.Scalar(byte) {
        case "\n" where !options.syntax.contains(.controlCharacters): isInString = false
        // In `[a 5" disk]` it opens no string.
        case "\"" where !isEscaped: isInString = !isInString && "[{,:\n\r".utf8.contains(lead)
        // A code fence shows that a bracket in the prose, as in `[0, 1)`, will not close.
        case "`" where !isInString && lead == 0x0A: depth = 0
        case "[" where !isInString, "{" where !isInString: depth += 1
        case "]" where !isInString, "}" where !isInString: depth -= 1
        default: break
        }
        isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
    }

    /// Whether the first token after a bracket is JSON, or nil until enough of it has arrived.
    private mutating func startsWithJSON(_ inside: Bytes, of bracket: UInt8) -> Bool? {
        while blankBytes < inside.count, inside[blankBytes].isJSONWhitespace { blankBytes += 1 }
        let token = inside.slice(blankBytes..<inside.count)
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
