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
    init<Record>(
        _ source: JSONSource, for request: StreamRequest<Record>, options: inout ReadingOptions,
        risksBlocking: Bool = false
    ) throws {
        let path = request.path.description
        guard let (asked, url) = source.part else {
            let bytes = try source.open(&options)
            if risksBlocking { bytes.riskBlocking() }
            let hasParts = request.framing != .document || options.rootBraces == .required
            self.span = hasParts ? try (bytes as? FileInput)?.wholePart(for: request.call, path: path) : nil
            (self.input, self.part) = (TextInput(bytes, options: options), nil)
            return
        }
        var part = asked
        // Where the path led to no container, nothing told an array from an object.
        if part.call == .elements, request.call == .entries, part.end?.open.isEmpty == true { part.call = .entries }
        guard part.call == request.call, part.path ?? path == path else {
            func name(_ call: FilePart.Call, _ path: String?) -> String {
                "\(call)" + (path ?? "" == "" ? "" : " at \((path ?? "").quotedAsJSON)")
            }
            throw JSONIOError(
                .unreadable, "The part was made for \(name(part.call, part.path)), not for \(name(request.call, path))."
            )
        }
        part.path = path
        self.input = try FileInput(url: url).text(of: part, options: options)
        (self.part, self.span) = (part, part)
    }
}
