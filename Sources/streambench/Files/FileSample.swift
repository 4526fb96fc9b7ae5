import StreamDecode

/// What the start of a file shows about how it is framed, and about the values at a path.
struct FileSample {
    private static let sampleBytes: Int = 1 << 20

    /// Of the values at the path.
    let root: Shape
    let framing: RecordCall.Framing
    /// Nil if the file is known to be a series without one.
    let outline: Outline?
    /// All of the file, with what the sample has taken from a pipe.
    let source: JSONSource

    /// - Parameter known: Nil if neither an option nor the file's name says.
    init(of file: UserFile, at path: JSONPath, framing known: RecordCall.Framing?, decoder: StreamDecoder) throws {
        var (start, decoder) = (FileStart(file), decoder)
        (decoder.onRepair, decoder.onProgress, decoder.parsesAhead) = (nil, nil, false)
        var reading = EventReading(decoder: decoder, path: path, framing: known, sampleBytes: Self.sampleBytes)
        var survey = ShapeSurvey()
        let sample = try start.source(upTo: Self.sampleBytes)
        // An error is met again, and reported, when the records are read.
        let isSound = (try? reading.read([{ sample }]) { survey.add($0, at: $1) }) != nil
        let values = reading.topLevelValues.first ?? 0
        let mayBeDocument = values <= 1 && (known == nil || known == .document)
        let outline = mayBeDocument ? try Outline(&start, decoder: decoder, isOneValue: known == .document) : nil

        let isSeries = outline == nil || outline?.end == .secondValue
        var framing = known ?? (isSeries ? .values : .document)
        // Only lines can be passed over when they are broken. The last value of the sample may be cut.
        if known == nil, !decoder.leniency.isEmpty,
            try isSeries && decoder.findsLines(max(values - 1, 2), in: start.source(upTo: 0))
                || !isSound && decoder.findsMostlyRecords(inLinesOf: sample)
        {
            framing = .lines
        }
        (self.root, self.framing, self.outline, self.source) = (survey.finish(), framing, outline, start.whole())
    }
}

extension StreamDecoder {
    /// Whether, of the first lines, those that hold an object or an array outnumber the rest. The decoder is lenient.
    fileprivate func findsMostlyRecords(inLinesOf source: JSONSource) -> Bool {
        let broken = RepairLog()
        var decoder = self
        (decoder.onRepair, decoder.limits.maxRecordBytes) = (broken.record, 16 << 20)
        let lines = (try? decoder.lines(RawJSON.self, from: source))?.results.prefix(100)
        let areRecords = lines?.compactMap { (try? $0.get())?.data.first.map("[{".utf8.contains) } ?? []
        return areRecords.count { $0 } * 2 > areRecords.count + broken.count
    }
}
