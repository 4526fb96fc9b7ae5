/// The input of one `decode` call, or of a large parent in a stream, which can be read in any order.
///
/// The main reader goes through it once, front to back, and finds every error. Other readers go over parts that the
/// main reader has left behind, from the source itself or from a spool.
final class Document {
    static let changedError: JSONIOError = JSONIOError(.changed, "The input changed while it was being decoded.")

    let main: EventReader
    let extents: Extents = Extents()
    /// The first syntax, limit or I/O error. It stands even if a model catches it.
    private(set) var failure: (any Error)?
    var checksCancellation: Bool = false
    private let input: TextInput
    private var rereadable: (any RereadableBytes)?

    init(main: EventReader, input: TextInput) {
        (self.main, self.input) = (main, input)
    }

    convenience init(source: any ByteInput, options: ReadingOptions) {
        let input = TextInput(source, options: options)
        self.init(main: EventReader(input: input, framing: .document, options: options), input: input)
        // A window that grew to its full size step by step would be copied each time. Without memory, reading says so.
        let fullSize = options.tuning.windowBytes + 2 * options.tuning.chunkBytes
        try? main.window.text.reserve(min(input.totalBytes ?? 0, fullSize))
    }

    var totalBytes: Int? { input.totalBytes }

    func guarding<Result>(_ body: () throws -> Result) throws -> Result {
        if let failure { throw failure }
        try main.calls.checkIdle()
        do {
            if checksCancellation { try Task.checkCancellation() }
            return try body()
        } catch {
            if !(error is NeedsInput) { failure = error }
            throw error
        }
    }

    /// Takes the values that come next in `reader`: whole ones if the first fits the window, else that one as large.
    func takeRun(from reader: EventReader, maxCount: Int = .max) throws -> Run {
        if try reader.gather(maxBytes: reader.options.tuning.windowBytes) { return reader.takeRun(maxCount: maxCount) }
        let events = reader.index..<reader.valueIndex + 1
        if rereadable == nil { try prepareToReread(from: reader.window[reader.valueIndex].offset) }
        var run = Run(
            window: try reader.window.copy(events: events), events: 0..<events.count, count: 1,
            firstOrdinal: reader.innermost.count, hasKeys: events.count == 2)
        for _ in events { reader.advance() }
        run.large = LargeContainer(document: self, finder: reader)
        return run
    }

    /// A new reader inside `container`, at a position that `count` of its values come before.
    ///
    /// - Parameter passedBytes: The length of the values that are wanted, if some reader has passed them already.
    func reread(_ container: LargeContainer, from position: TextPosition, count: Int, passedBytes: Int? = nil) throws
        -> EventReader
    {
        if passedBytes == nil { try main.leaveContainer(at: container.offset) }
        let end =
            extents[container.offset]?.end.offset ?? (passedBytes == nil ? main.passedOffset : main.window.endOffset)
        guard let rereadable, position.offset <= end else { throw Self.changedError }
        var options = main.options
        options.parsesAhead = false
        // Text that stops short of the root's end must not be taken for all of it.
        let start = ParserStart(rootBraces: container.lacksBraces && main.hasParsedAll ? .absent : .required)
        let reader = EventReader(
            input: RangeInput(rereadable, range: position.offset..<end),
            framing: .inside(isObject: container.isObject, afterChild: count > 0), origin: position, start: start,
            firstChunkBytes: passedBytes.map { $0 + 1 } ?? 512, options: options)
        reader.resume(
            inside: EventReader.Container(offset: container.offset, isObject: container.isObject, count: count))
        reader.extents = extents
        return reader
    }

    /// Text of a large container that some reader has passed.
    func text(in range: Range<Int>) throws -> [UInt8] {
        try guarding {
            guard let text = try rereadable?.bytes(in: range), text.count == range.count else {
                throw Self.changedError
            }
            try rereadable?.checkUnchanged()
            return text
        }
    }

    /// The text before and after the root, if the source can be read again and neither is long.
    func text(around root: Range<Int>) throws -> (before: [UInt8], after: [UInt8])? {
        guard let rereadable = input.rereadable, let end = totalBytes, end >= root.upperBound,
            end - root.count <= 1 << 20
        else { return nil }
        return try guarding {
            try (rereadable.bytes(in: 0..<root.lowerBound), rereadable.bytes(in: root.upperBound..<end))
        }
    }

    /// Reads an archive to its checksum, without which nothing shows that the text so far is what was compressed.
    func checkArchive() throws {
        guard input.isCompressed else { return }
        try guarding {
            _ = try main.whileBusy { try input.skip(.max) }
            if let fault = input.faultAfterEnd { throw fault }
        }
    }

    /// Throws if the source is no longer what the models were built from.
    func checkUnchanged() throws {
        try guarding { try rereadable?.checkUnchanged() }
    }

    private func prepareToReread(from offset: Int) throws {
        main.extents = extents
        rereadable = input.rereadable
        guard rereadable == nil else { return }
        let spool = try Spool(startOffset: offset, limits: main.options.limits)
        try spool.append(main.window.bytes(in: offset..<main.window.endOffset))
        main.spool = spool
        rereadable = spool
    }
}
