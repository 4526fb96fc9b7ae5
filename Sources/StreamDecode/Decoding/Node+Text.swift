extension Node {
    /// The string that a date, URL or the like is written as. A number is never taken for one.
    func string(for type: Any.Type) throws -> String {
        guard kind == .string else { throw mismatch(kind == .null ? type : String.self, wanted: "String") }
        return try scalar()
    }

    /// The value as it is written. A large one is read again from the input.
    ///
    /// A root without braces gets them, so that its text is a value anywhere.
    func writtenText(upTo maxBytes: Int = .max) throws -> [UInt8] {
        try lacksMembers ? Array(textOfMembers().prefix(maxBytes)) : wholeText(upTo: maxBytes)
    }

    /// Throws for a value that has not arrived whole, or that has what an `.object` source holds beside JSON.
    @inline(__always)
    func checkHasText() throws {
        guard !isOpen else { throw NotArrived() }
        if !session.options.standIns.isEmpty { _ = try JSONValue(self) }
    }

    /// Like `writtenText`, copied only once where it lies whole in the window.
    @inline(__always)
    func ownedText() throws -> OwnedBytes {
        guard !isLarge, !event.isLoose, !lacksMembers else { return OwnedBytes(try writtenText()) }
        let text = context.events.writtenText(ofValueAt: index)
        try checkMemory(count: text.count, stride: 1)
        return OwnedBytes(copying: text)
    }

    private func wholeText(upTo maxBytes: Int = .max) throws -> [UInt8] {
        let range = (event.tokenStart..<(try endOffset())).prefix(maxBytes)
        try checkMemory(count: range.count, stride: 1)
        let text = try large?.document.text(in: range) ?? [UInt8](copying: context.run.window.bytes(in: range))
        guard kind == .object, event.isLoose else { return text }
        // The text may end inside a line comment.
        return "{".utf8 + text + (session.options.syntax.contains(.comments) ? "\n}" : "}").utf8
    }

    /// Whether the text is known to use no extension to RFC 8259.
    var isPlainJSON: Bool {
        session.options.syntax.isSubset(of: [.trailingCommas, .surroundingText]) && !isLarge && !event.isLoose
            && !lacksMembers && !context.events.hasTrailingComma(inValueAt: index)
    }

    /// The text for the repair that drops the value, unless there is none or it is too large for a record.
    var droppedText: [UInt8]? {
        guard standIn == nil, let end = try? endOffset(),
            1...max(session.options.limits.maxRecordBytes, 1) ~= end - event.tokenStart
        else { return nil }
        // A parent's records are dropped with it.
        return try? wholeText()
    }

    /// Whether it is a parent, which has more members in its text than can be read.
    var lacksMembers: Bool { context.run.lacksMembers && context.locator.isValueOfRun(index) }

    /// An object of the members that can be read, each with its value as it is written.
    func textOfMembers(besides taken: TakenKeys? = nil) throws -> [UInt8] {
        var (members, texts) = (try ChildCursor(self, bytesPerChild: 0), [[UInt8]]())
        while let member = try members.next() {
            let written = try member.writtenKey()
            guard let key = taken == nil ? written : taken?.restKey(written) else { continue }
            try texts.append((key.quotedAsJSON + ":").utf8 + member.writtenText())
        }
        return "{".utf8 + Array(texts.joined(separator: ",".utf8)) + "}".utf8
    }

    func endOffset() throws -> Int {
        try large?.extent().end.offset ?? context.events.endOffset(ofValueAt: index)
    }
}
