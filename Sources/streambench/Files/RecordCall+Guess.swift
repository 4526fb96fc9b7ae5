import StreamDecode

extension RecordCall {
    private static var sampleBytes: Int { 1 << 20 }

    /// Chooses the call by the start of the file, or of the branch at `path`, as `inspect` would by all of it.
    ///
    /// - Parameter mayChoosePath: Whether to look for the records inside a root that is an object.
    mutating func guess(from file: UserFile, decoder: StreamDecoder, mayChoosePath: Bool) throws {
        let (start, whole) = try file.peek(bytes: Self.sampleBytes)
        var reading = EventReading(decoder: decoder, path: path, sampleBytes: Self.sampleBytes)
        (reading.decoder.onRepair, reading.decoder.onProgress, reading.decoder.parsesAhead) = (nil, nil, false)
        var survey = ShapeSurvey()
        // An error is met again, and reported, when the records are read.
        let isSound = (try? reading.read(start) { survey.add($0, at: $1) }) != nil
        let (root, values) = (survey.finish(), reading.topLevelValues)
        source = whole
        // Only lines can be passed over when they are broken. The last value of the sample may be cut.
        let isLines =
            !decoder.leniency.isEmpty
            && (values > 1 && reading.decoder.findsLines(max(values - 1, 2), in: start)
                || !isSound && reading.decoder.findsMostlyRecords(inLinesOf: start))
        if isLines || values > 1 {
            kind = isLines ? .lines : .values
        } else if path.hasWildcard {
            kind = .matches
        } else if root.tally[.array] > 0 || root.tally.total == 0 {
            kind = .elements
        } else if let place = RecordPlace.find(in: root), mayChoosePath || place.path[0].isWildcard {
            // Only the outermost collection, since the start of a file does not show that it has no other records.
            let steps = place.path.prefix { !$0.isWildcard }
            (kind, path) = (
                place.path[steps.count] == .anyMember ? .entries : .elements, JSONPath(path.components + steps)
            )
        } else {
            kind = path.components.isEmpty ? .values : .matches
        }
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
