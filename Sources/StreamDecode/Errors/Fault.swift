/// What is wrong with the input, in the words that users read. ``JSONSyntaxError`` adds the place.
struct Fault: Sendable {
    /// How much of the text is itself what is wrong. Any more could be another value, such as a password.
    enum Extent {
        case character, word, line
    }

    let kind: JSONSyntaxError.Kind
    /// The first sentence says what is wrong, and any others what would help.
    let explanation: String
    /// What those other sentences name.
    let remedies: [JSONDiagnostic.Remedy]
    private let extent: Extent

    init(
        _ kind: JSONSyntaxError.Kind, _ explanation: String, in extent: Extent = .character,
        try remedies: [JSONDiagnostic.Remedy] = []
    ) {
        (self.kind, self.explanation, self.extent, self.remedies) = (kind, explanation, extent, remedies)
    }

    /// - Parameter text: The line from the offending byte on.
    func excerpt(of text: String) -> String {
        guard extent != .line else { return text }
        let scalars = text.unicodeScalars
        if kind == .comment, text.hasPrefix("//") || text.hasPrefix("/*") { return String(scalars.prefix(2)) }
        let word = scalars.prefix { extent == .word && $0.isASCII && UInt8($0.value).continuesJSON5Number }
        return String(word.isEmpty ? scalars.prefix(1) : word)
    }

    /// Whether it ends even a stream that goes on after a broken line.
    var isLimit: Bool { [.tooDeep, .tokenTooLarge, .recordTooLarge, .outOfMemory].contains(kind) }

    static let empty: Fault = Fault(.empty, "the input is empty: it holds no JSON value.")
    static let truncated: Fault = Fault(.truncated, "the input is truncated: it ends in the middle of a value.")
    static let unclosedComment: Fault = Fault(.truncated, "the input is truncated: it ends inside a comment.")
    static let truncatedLine: Fault = Fault(
        .truncated, "the line is truncated: it ends inside a value. For values that span lines, call values(_:from:).",
        try: [.values])
    static let openingLine: Fault = Fault(
        .truncated, "the first line only opens an array. For an array of records, call elements(_:from:at:).",
        try: [.elements])
    static let invalidNumber: Fault = Fault(.invalidNumber, "the number is malformed.")
    static let hexNumberTooLarge: Fault = Fault(.invalidNumber, "the hexadecimal number has more than 128 bits.")
    static let invalidEscape: Fault = Fault(.invalidEscape, #"invalid escape. A backslash itself is written \\."#)
    static let lineBreakInString: Fault = Fault(
        .controlCharacter,
        #"a raw line break in a string. Write it as \n, close the string, or add .controlCharacters to syntax."#,
        try: [.syntax(.controlCharacters)])
    static let controlCharacter: Fault = Fault(
        .controlCharacter,
        #"a raw control character in a string. Write it as an escape, such as \t, or add .controlCharacters to syntax."#,
        try: [.syntax(.controlCharacters)])
    static let invalidUTF8: Fault = Fault(
        .invalidUnicode,
        "the text is not UTF-8; it may be Latin-1 or GBK. Convert it (with iconv, for example), "
            + "or add .replaceInvalidUnicode to leniency.", try: [.leniency(.replaceInvalidUnicode)])
    static let brokenSurrogate: Fault = Fault(
        .invalidUnicode, "half of a surrogate pair. Add .replaceInvalidUnicode to leniency to read it as U+FFFD.",
        try: [.leniency(.replaceInvalidUnicode)])
    static let singleQuotes: Fault = Fault(
        .singleQuotes, "single quotes are not JSON. Use double quotes, or set allowsJSON5.", try: [.json5])
    static let unquotedKey: Fault = Fault(
        .unexpectedCharacter, "expected a key in double quotes. For keys without them, set allowsJSON5.", try: [.json5])
    static let unopenedBrace: Fault = Fault(.unexpectedCharacter, "this closes an object that has no opening brace.")
    static let trailingComma: Fault = Fault(
        .trailingComma, "a trailing comma. Add .trailingCommas to syntax.", try: [.syntax(.trailingCommas)])
    static let comment: Fault = Fault(
        .comment, "a comment, which JSON does not have. Add .comments to syntax.", try: [.syntax(.comments)])
    static let nonFiniteNumber: Fault = Fault(
        .nonFiniteNumber, "NaN and Infinity are not JSON. Add .nonFiniteNumbers to syntax.", in: .word,
        try: [.syntax(.nonFiniteNumbers)])
    static let multipleValues: Fault = Fault(
        .multipleValues,
        "a second value follows the first. Call lines(_:from:) for JSON Lines, "
            + "or values(_:from:) for values that follow one another.", try: [.lines, .values])
    static let multipleValuesOnLine: Fault = Fault(
        .multipleValues, "a second value on one line. Call values(_:from:) for values that follow one another.",
        try: [.values])
    static let serverSentEvents: Fault = Fault(
        .unexpectedCharacter,
        "these are server-sent events, not JSON Lines. Call stream(.serverSentEvents(), from:).",
        try: [.serverSentEvents])
    static let noEvents: Fault = Fault(
        .unexpectedCharacter, "this is not a stream of server-sent events. It may be a server's error.", in: .line)
    static let serverError: Fault = Fault(.unexpectedCharacter, "the server sent an error among its events.", in: .line)
    static let unfinishedServerError: Fault = Fault(
        .truncated, "the input is truncated: it ends with an error from the server.", in: .line)
    static let unfinishedEvent: Fault = Fault(.truncated, "the input is truncated: it ends inside an event.")
    static let noDocumentInText: Fault = Fault(
        .unexpectedCharacter,
        "no object or array was found in the text. Within its first 64 KB, one must begin a line or follow = or (.")
    static let brokenDocumentInText: Fault = Fault(
        .unexpectedCharacter, "this closes a bracket from before the JSON, which is only a part of a broken document.")
    static let unclosedThought: Fault = Fault(.truncated, "the input is truncated: it ends inside a <think> block.")
    static let draftInThought: Fault = Fault(
        .unexpectedCharacter,
        "a <think> block ends here, so the JSON before it is a draft. Put the block's opening tag before the text.")
    static let textSequence: Fault = Fault(
        .unexpectedCharacter, "a record separator of RFC 7464. Call values(_:from:) for such a sequence.",
        try: [.values])
    static let zeroBytes: Fault = Fault(
        .unexpectedCharacter,
        "zero bytes, as a crash leaves them. lines(_:from:) passes them with .skipInvalidElements.",
        try: [.lines, .leniency(.skipInvalidElements)])
    static let html: Fault = Fault(
        .html, "this is an HTML or XML page, not JSON. It may be a server's error page.", in: .line)
    static let noValue: Fault = Fault(.unexpectedCharacter, "expected a value.", in: .word)

    static let outOfStack: Fault = Fault(
        .tooDeep, "the nesting is deeper than this thread's stack allows. Decode it on a thread with a larger stack.")
    static let outOfMemory: Fault = Fault(
        .outOfMemory, "there is not enough memory to hold this value. \(streamingAdvice)", try: [.elements, .entries])

    private static var streamingAdvice: String {
        "To stream what is in it, call elements(_:from:at:) or entries(_:from:at:) with its path."
    }

    /// The error for a value that is not text, and so has no position.
    func error(at path: JSONPath) -> DecodingError {
        JSONSyntaxError(self, at: TextPosition(), path: path).asDecodingError
    }

    static func unexpected(expecting expected: String) -> Fault {
        Fault(.unexpectedCharacter, "expected \(expected).")
    }

    /// The same fault, where it is in text before or after the document.
    var outsideDocument: Fault {
        Fault(
            kind, explanation + " If the JSON has text around it, add .surroundingText to syntax.", in: extent,
            try: remedies + [.syntax(.surroundingText)])
    }

    static func missingLastEvent(_ data: String) -> Fault {
        Fault(.truncated, "the input is truncated: it ends before the event \(data.quotedAsJSON).")
    }

    static func tooLargeToHold(_ subject: String, limit: Int) -> Fault {
        Fault(.recordTooLarge, "\(subject) is larger than limits.maxRecordBytes (\(limit)).", try: [.higherLimit])
    }

    static func unaskedArchive(_ format: String) -> Fault {
        Fault(
            .compressed,
            "this is \(format) data, not JSON. To unpack it, set decompression to .always, and limits.maxInputBytes too if it comes from a stranger."
        )
    }

    static func inputTooLarge(limit: Int) -> Fault {
        Fault(.inputTooLarge, "the input is longer than limits.maxInputBytes (\(limit)).", try: [.higherLimit])
    }

    static func tooDeep(limit: Int) -> Fault {
        Fault(.tooDeep, "the nesting is deeper than limits.maxDepth (\(limit)).", try: [.higherLimit])
    }

    static func tokenTooLarge(limit: Int) -> Fault {
        Fault(
            .tokenTooLarge, "a string, number or comment is longer than limits.maxTokenBytes (\(limit)).",
            try: [.higherLimit])
    }

    static func recordTooLarge(limit: Int) -> Fault {
        Fault(
            .recordTooLarge,
            "one record is larger than limits.maxRecordBytes (\(limit)). \(streamingAdvice)",
            try: [.elements, .entries, .higherLimit])
    }
}
