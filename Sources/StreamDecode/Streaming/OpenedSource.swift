/// A stream's source, ready to be read from where its records start.
struct OpenedSource {
    let input: TextInput
    /// The part that was asked for.
    let part: FilePart?
    /// What the stream covers, if the source is a regular file.
    let span: FilePart?

    init(input: TextInput) {
        (self.input, self.part, self.span) = (input, nil, nil)
    }

    /// - Parameter risksBlocking: As `ByteInput.riskBlocking()`.
    init(_ source: JSONSource, for selection: Selection, options: inout ReadingOptions, risksBlocking: Bool = false)
        throws
    {
        let path = selection.path.description
        guard let (asked, url) = source.part else {
            let bytes = try source.open(&options)
            if risksBlocking { bytes.riskBlocking() }
            let hasParts = selection.framing != .document || options.rootBraces == .required
            self.span = hasParts ? try (bytes as? FileInput)?.wholePart(for: selection.call, path: path) : nil
            (self.input, self.part) = (TextInput(bytes, options: options), nil)
            return
        }
        var part = asked
        // Where the path led to no container, nothing told an array from an object.
        if part.call == .elements, selection.call == .entries, part.end?.open.isEmpty == true { part.call = .entries }
        // One path has several spellings, and a stored part may have another than today's.
        guard part.call == selection.call, part.path.map({ JSONPath(stringLiteral: $0).description }) ?? path == path
        else {
            func name(_ call: FilePart.Call, _ path: String?) -> String {
                "\(call)" + (path ?? "" == "" ? "" : " at \((path ?? "").quotedAsJSON)")
            }
            throw JSONIOError(
                .unreadable,
                "The part was made for \(name(part.call, part.path)), not for \(name(selection.call, path))."
            )
        }
        part.path = path
        self.input = try FileInput(url: url).text(of: part, options: options)
        (self.part, self.span) = (part, part)
    }
}
