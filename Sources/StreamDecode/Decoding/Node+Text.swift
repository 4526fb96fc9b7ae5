extension Node {
    /// The string that a date, URL or the like is written as. A number is never taken for one.
    func string(for type: Any.Type) throws -> String {
        guard kind == .string else { throw mismatch(kind == .null ? type : String.self, wanted: "String") }
        return try scalar()
    }

    /// The value as it is written. A large one is read again from the input.
    func writtenText() throws -> [UInt8] {
        if isLarge || event.isLoose { return try unusualText() }
        return try textInWindow()
    }

    private func textInWindow() throws -> [UInt8] {
        let text = context.events.writtenText(ofValueAt: index)
        try checkMemory(count: text.count, stride: 1)
        return [UInt8](copying: text)
    }

    /// Whether the text is known to use no extension to RFC 8259.
    var isPlainJSON: Bool {
        session.options.syntax.isSubset(of: .trailingCommas) && !isLarge && !event.isLoose
            && !context.events.hasTrailingComma(inValueAt: index)
    }

    /// The text for the repair that drops the value, unless there is none or it is too large for a record.
    var droppedText: [UInt8]? {
        guard standIn == nil, let end = try? large?.extent().end.offset ?? context.events.endOffset(ofValueAt: index),
            1...max(session.options.limits.maxRecordBytes, 1) ~= end - event.tokenStart
        else { return nil }
        return try? writtenText()
    }

    /// A root without braces gets them, so that its text is a value anywhere.
    private func unusualText() throws -> [UInt8] {
        let text = try large.map(writtenText(of:)) ?? textInWindow()
        guard kind == .object, event.isLoose else { return text }
        // The text may end inside a line comment.
        return "{".utf8 + text + (session.options.syntax.contains(.comments) ? "\n}" : "}").utf8
    }

    private func writtenText(of large: LargeContainer) throws -> [UInt8] {
        let range = large.offset..<(try large.extent().end.offset)
        try checkMemory(count: range.count, stride: 1)
        return try large.document.text(in: range)
    }
}
