/// A stream's source, ready to be read from where its records start.
struct OpenedSource {
    let input: TextInput
    /// The part that was asked for.
    let part: FilePart?
    /// What the stream covers, if the source is a regular file.
    let span: FilePart?

    init(input: TextInput, part: FilePart? = nil, span: FilePart? = nil) {
        (self.input, self.part, self.span) = (input, part, span)
    }

    /// - Parameter risksBlocking: As `ByteInput.riskBlocking()`.
    init(_ source: JSONSource, for selection: Selection, options: inout ReadingOptions, risksBlocking: Bool = false)
        throws
    {
        if source.part != nil, let name = selection.nameIfWithoutParts {
            throw JSONIOError(.badPart, "\(name) cannot be read from a part of a file.")
        }
        if selection.takesBrokenLines { options.brokenLines = .handedOver }
        let path = selection.paths[0].path.description
        guard let (asked, url) = source.part else {
            let bytes = try source.open(&options)
            if risksBlocking { bytes.riskBlocking() }
            if let events = selection.events {
                let input = EventStreamInput(
                    TextInput(bytes, isAlwaysUTF8: true, options: options), until: events.lastData,
                    limits: options.limits)
                options = options.forEvents(with: input.ids)
                self.init(input: TextInput(input, resumingAt: TextPosition(), options: options))
                return
            }
            let hasParts =
                selection.nameIfWithoutParts == nil
                && (selection.framing != .document || options.rootBraces == .required)
            let span = hasParts ? try (bytes as? FileInput)?.wholePart(for: selection.call, path: path) : nil
            self.init(input: TextInput(bytes, options: options), span: span)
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
                .badPart,
                "The part was made for \(name(part.call, part.path)), not for \(name(selection.call, path))."
            )
        }
        part.path = path
        self.init(input: try FileInput(url: url).text(of: part, options: options), part: part, span: part)
    }
}
