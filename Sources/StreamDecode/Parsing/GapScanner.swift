/// Reads from the last event up to the end of the next token, wherever the tokenizer has stopped.
///
/// A tokenizer stops at the end of a chunk, at an error, and at syntax that it does not know. This scanner tells those
/// apart, and because it always starts from the last event, its verdict does not depend on how the input was cut.
struct GapScanner {
    struct Failure: Error {
        let fault: Fault
        let offset: Int
    }

    private enum Expectation {
        case value, key, colon, comma, endOfInput
    }

    private let syntax: SyntaxOptions
    private let allowsJSON5: Bool
    /// Whether the grammar has neither JSON5 nor a root without braces.
    let isPlain: Bool
    private let maxTokenBytes: Int
    /// Everything before this offset is dealt with. An unfinished token starts here.
    private(set) var offset: Int
    private(set) var hasPassedSeparator: Bool = false
    /// Where the last event ended, if it was a number.
    private(set) var numberEnd: Int?
    private var token: TokenScanner = TokenScanner()
    private var prose: ProseScanner?

    init(offset: Int, rootBraces: RootBraces, framing: Framing, options: ReadingOptions) {
        let isInProse = options.syntax.contains(.surroundingText) && framing == .document && options.mayHaveProse
        self.prose = isInProse ? ProseScanner(options: options) : nil
        self.offset = offset
        self.syntax = options.syntax
        self.allowsJSON5 = options.allowsJSON5
        self.isPlain = !options.allowsJSON5 && rootBraces == .required
        self.maxTokenBytes = options.limits.maxTokenBytes
    }

    mutating func restart(at offset: Int, afterNumber: Bool = false) {
        self.offset = offset
        hasPassedSeparator = false
        numberEnd = afterNumber ? offset : nil
        token = TokenScanner()
    }

    /// Goes back to a value that has been taken back.
    mutating func restart(atValue offset: Int, nesting: borrowing Nesting) {
        restart(at: offset)
        hasPassedSeparator = nesting.depth > 0 && nesting.innermost.children > 0
    }

    /// The next token before `end`, or nil if there is no whole one.
    mutating func nextToken(
        in window: Window, before end: Int, isFinal: Bool, nesting: borrowing Nesting
    ) throws(Failure) -> Token? {
        if prose != nil, nesting.depth == 0, try !passProse(in: window, before: end, isFinal: isFinal, nesting: nesting)
        {
            return nil
        }
        while offset < end {
            // What lies past the token limit is not looked at, since with other chunks it would not have arrived.
            let bytes = window.bytes(in: offset..<min(end, offset + maxTokenBytes + 1))
            let expectation = expectation(nesting)
            switch Unicode.Scalar(bytes[0]) {
            case " ", "\n", "\r", "\t":
                offset += bytes.firstIndex { !$0.isJSONWhitespace } ?? bytes.count
            case "," where expectation == .comma, ":" where expectation == .colon:
                hasPassedSeparator = true
                offset += 1
            case "\u{1E}" where nesting.isBetweenValues:
                offset += 1
            // The last is Latin-1's no-break space, which Foundation takes even so.
            case "\u{0B}" where allowsJSON5, "\u{0C}" where allowsJSON5, "\u{A0}" where allowsJSON5:
                offset += 1
            case "/":
                guard syntax.contains(.comments) else { throw failure(.comment) }
                let outcome = token.comment(bytes, endsWithInput: isFinal)
                if isFinal, bytes.count <= maxTokenBytes, case .incomplete = outcome {
                    throw Failure(fault: .unclosedComment, offset: end)
                }
                guard let range = try range(of: outcome, in: bytes, isFinal: isFinal) else { return nil }
                offset = range.upperBound
                token = TokenScanner()
            default:
                if !isPlain {
                    return try looseToken(at: bytes, expecting: expectation, isFinal: isFinal, nesting: nesting)
                }
                return try token(at: bytes, expecting: expectation, isFinal: isFinal, nesting: nesting)
            }
        }
        if isFinal, nesting.rootBraces != .required, let brace = try braceAtEnd(nesting) { return brace }
        if isFinal, nesting.depth > 0 { throw failure(.truncated) }
        return nil
    }

    /// The text so far of a string that is a value and has not ended, without any escape that is cut.
    func openString(in window: Window, nesting: borrowing Nesting) -> Range<Int>? {
        guard token.scanned > 0, "\"'".utf8.contains(window.byte(at: offset)), expectation(nesting) == .value else {
            return nil
        }
        return offset + 1..<offset + token.scanned
    }

    /// Returns true at the document's opening bracket.
    @inline(never)
    private mutating func passProse(in window: Window, before end: Int, isFinal: Bool, nesting: borrowing Nesting)
        throws(Failure) -> Bool
    {
        if nesting.acceptsTopLevelValue {
            return try prose?.findDocument(in: window, from: &offset, before: end, isFinal: isFinal) == true
        }
        try prose?.passRest(of: window, from: &offset, before: end, isFinal: isFinal)
        return false
    }

    /// What the end of the input stands for, where the root may lack its braces.
    private func braceAtEnd(_ nesting: borrowing Nesting) throws(Failure) -> Token? {
        guard nesting.mayEndInput, !nesting.innermost.isAfterKey else { return nil }
        if nesting.depth == 0 { return nesting.acceptsTopLevelValue ? try unwrittenOpening(nesting) : nil }
        if hasPassedSeparator, !syntax.contains(.trailingCommas) { throw failure(.trailingComma) }
        return Token(kind: .objectEnd, range: offset..<offset, isLoose: true)
    }

    private func unwrittenOpening(_ nesting: borrowing Nesting) throws(Failure) -> Token {
        guard nesting.maxDepth > 0 else { throw failure(.tooDeep(limit: 0)) }
        return Token(kind: .object, range: offset..<offset, isLoose: true)
    }

    private func expectation(_ nesting: borrowing Nesting) -> Expectation {
        let frame = nesting.innermost
        if nesting.depth == 0 { return nesting.acceptsTopLevelValue ? .value : .endOfInput }
        if frame.isAfterKey { return hasPassedSeparator ? .value : .colon }
        if frame.children > 0, !hasPassedSeparator { return .comma }
        return frame.isObject ? .key : .value
    }

    private mutating func token(
        at bytes: Bytes, expecting expectation: Expectation, isFinal: Bool, nesting: borrowing Nesting
    ) throws(Failure) -> Token? {
        let frame = nesting.innermost
        let first = Unicode.Scalar(bytes[0])
        if nesting.depth > 0, first == (frame.isObject ? "}" : "]"), !frame.isAfterKey {
            if hasPassedSeparator, !syntax.contains(.trailingCommas) { throw failure(.trailingComma) }
            let kind: Event.Kind = frame.isObject ? .objectEnd : .arrayEnd
            return Token(kind: kind, range: offset..<offset + 1, followsTrailingComma: hasPassedSeparator)
        }
        guard let kind = Self.kind(ofValueAt: bytes), expectation == .value || (expectation, kind) == (.key, .string),
            !(kind.isBare && offset == nesting.topLevel.bareEnd)
        else { throw failure(misplaced(bytes, expecting: expectation, nesting: nesting)) }
        if kind.isContainer, nesting.depth >= nesting.maxDepth { throw failure(.tooDeep(limit: nesting.maxDepth)) }

        let outcome = scan(kind, bytes, endsWithInput: isFinal && nesting.mayEndInput)
        guard let range = try range(of: outcome, in: bytes, isFinal: isFinal) else { return nil }
        if kind == .nonFiniteNumber, !syntax.contains(.nonFiniteNumbers) { throw failure(.nonFiniteNumber) }
        return Token(kind: expectation == .key ? .key : kind, range: range, hasEscapes: token.hasEscapes)
    }

    /// Like `token`, where the grammar is not JSON's. It is apart so that plain JSON does not pay for it.
    @inline(never)
    private mutating func looseToken(
        at bytes: Bytes, expecting expectation: Expectation, isFinal: Bool, nesting: borrowing Nesting
    ) throws(Failure) -> Token? {
        let first = Unicode.Scalar(bytes[0])
        if nesting.rootBraces == .optional, nesting.depth == 0, expectation == .value, first != "{" {
            return try unwrittenOpening(nesting)
        }
        switch (allowsJSON5 ? expectation : nil, first) {
        case (.key, _) where bytes[0].mayStartJSON5Name:
            return try range(of: token.name(bytes), in: bytes, isFinal: isFinal)
                .map { Token(kind: .key, range: $0, hasEscapes: token.hasEscapes, isLoose: true) }
        case (.key, "\""), (.key, "'"), (.value, "\""), (.value, "'"):
            return try range(of: token.json5String(bytes, syntax: syntax), in: bytes, isFinal: isFinal)
                .map { Token(kind: expectation == .key ? .key : .string, range: $0, hasEscapes: token.hasEscapes) }
        case (.value, _) where "+-.0123456789NI".utf8.contains(bytes[0]) && offset != nesting.topLevel.bareEnd:
            let outcome = token.json5Number(
                bytes, endsWithInput: isFinal && nesting.mayEndInput && bytes.count <= maxTokenBytes)
            guard let range = try range(of: outcome, in: bytes, isFinal: isFinal) else { return nil }
            let text = bytes.slice(0..<range.count)
            return Token(
                kind: text.isNonFiniteWord ? .nonFiniteNumber : .number, range: range, isLoose: !text.isJSONNumber)
        default: return try token(at: bytes, expecting: expectation, isFinal: isFinal, nesting: nesting)
        }
    }

    private static func kind(ofValueAt bytes: Bytes) -> Event.Kind? {
        switch Unicode.Scalar(bytes[0]) {
        case "\"": .string
        case "{": .object
        case "[": .array
        case "t": .true
        case "f": .false
        case "n": .null
        case "N", "I": .nonFiniteNumber
        case "-": bytes.count > 1 && bytes[1] == UInt8(ascii: "I") ? .nonFiniteNumber : .number
        case "0"..."9": .number
        default: nil
        }
    }

    private mutating func scan(_ kind: Event.Kind, _ bytes: Bytes, endsWithInput: Bool) -> TokenScanner.Outcome {
        switch (kind, Unicode.Scalar(bytes[0])) {
        case (.string, _): token.string(bytes, syntax: syntax)
        case (.number, _): token.number(bytes, endsWithInput: endsWithInput)
        case (.true, _): token.word("true", in: bytes)
        case (.false, _): token.word("false", in: bytes)
        case (.null, _): token.word("null", in: bytes)
        case (.nonFiniteNumber, "N"): token.word("NaN", in: bytes)
        case (.nonFiniteNumber, "I"): token.word("Infinity", in: bytes)
        case (.nonFiniteNumber, _): token.word("-Infinity", in: bytes)
        default: .complete(length: 1)
        }
    }

    private func range(of outcome: TokenScanner.Outcome, in bytes: Bytes, isFinal: Bool) throws(Failure) -> Range<Int>?
    {
        switch outcome {
        case .complete(let length) where length <= maxTokenBytes:
            return offset..<offset + length
        case .invalid(let fault, let index) where index <= maxTokenBytes:
            throw Failure(fault: fault, offset: offset + index)
        case .incomplete where bytes.count <= maxTokenBytes:
            if isFinal { throw Failure(fault: .truncated, offset: offset + bytes.count) }
            return nil
        default:
            throw failure(.tokenTooLarge(limit: maxTokenBytes))
        }
    }

    /// Names what stands where it may not. It looks at one byte only, since the next may not have arrived.
    private func misplaced(_ bytes: Bytes, expecting expectation: Expectation, nesting: borrowing Nesting) -> Fault {
        let first = Unicode.Scalar(bytes[0])
        let startsValue = Self.kind(ofValueAt: bytes) != nil
        if offset == numberEnd, "0123456789.+-eExX".unicodeScalars.contains(first) { return .invalidNumber }
        if first == "'", !allowsJSON5 { return .singleQuotes }
        switch expectation {
        case .value where first == "<" && nesting.depth == 0 && nesting.topLevelValues == 0: return .html
        case .value where first == "\u{1E}" && nesting.depth == 0: return .textSequence
        case .value where first == "\0" && nesting.depth == 0: return .zeroBytes
        case .value where first == "`": return .unexpected(expecting: "a value, not a Markdown code fence")
        case .value: return startsValue ? .unexpected(expecting: "white space between two values") : .noValue
        case .key where allowsJSON5: return .unexpected(expecting: "a key")
        case .key: return bytes[0].isASCIIName ? .unquotedKey : .unexpected(expecting: "a key in double quotes")
        case .comma where nesting.depth > 0 && nesting.mayEndInput: return .unexpected(expecting: "','")
        case .colon: return .unexpected(expecting: "':' after the key")
        case .comma: return .unexpected(expecting: nesting.innermost.isObject ? "',' or '}'" : "',' or ']'")
        case .endOfInput: return startsValue ? .multipleValues : .unexpected(expecting: "nothing after the value")
        }
    }

    private func failure(_ fault: Fault) -> Failure {
        Failure(fault: fault, offset: offset)
    }
}

/// A whole token that is legal where it stands.
struct Token {
    let kind: Event.Kind
    /// Its place in the document, quotes included.
    let range: Range<Int>
    var hasEscapes: Bool = false
    var followsTrailingComma: Bool = false
    /// Whether the token is not plain JSON, which `Event.isLoose` describes.
    var isLoose: Bool = false
}
