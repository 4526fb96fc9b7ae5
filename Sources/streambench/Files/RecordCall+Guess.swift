import StreamDecode

extension RecordCall {
    private static var sampleBytes: Int { 1 << 20 }

    /// Fills in what no option has said, by the start of the file or of the branch at `path`.
    ///
    /// - Parameters:
    ///   - mayChoosePath: Whether to look for the records inside an object.
    ///   - takesElementsUnderWildcard: What a wildcard means that matches arrays. Released commands differ in it.
    ///   - earlier: That of an earlier file, whose records this one may have too few of to show.
    /// - Returns: What the user should be told about the choice.
    mutating func guess(
        from file: UserFile, decoder: StreamDecoder, mayChoosePath: Bool, takesElementsUnderWildcard: Bool = false,
        earlier: RecordCall? = nil
    ) throws -> [String] {
        guard framing == nil || framing == .document && take == nil else { return [] }
        framing = framing ?? file.framingByName(for: decoder)
        let isNamedSeries = framing != nil && framing != .document
        if isNamedSeries, take != nil || path.components.isEmpty { return [] }
        var (start, decoder) = (FileStart(file), decoder)
        defer { source = start.whole() }
        (decoder.onRepair, decoder.onProgress, decoder.parsesAhead) = (nil, nil, false)
        var reading = EventReading(decoder: decoder, path: path, framing: framing, sampleBytes: Self.sampleBytes)
        var survey = ShapeSurvey()
        let sample = try start.source(upTo: Self.sampleBytes)
        // An error is met again, and reported, when the records are read.
        let isSound = (try? reading.read([{ sample }]) { survey.add($0, at: $1) }) != nil
        let (root, values) = (survey.finish(), reading.topLevelValues.first ?? 0)
        let outline =
            values > 1 || isNamedSeries ? nil : try Outline(&start, decoder: decoder, isOneValue: framing == .document)

        let isSeries = outline == nil || outline?.end == .secondValue
        // Only lines can be passed over when they are broken. The last value of the sample may be cut.
        if framing == nil, !decoder.leniency.isEmpty,
            try isSeries && decoder.findsLines(max(values - 1, 2), in: start.source(upTo: 0))
                || !isSound && decoder.findsMostlyRecords(inLinesOf: sample)
        {
            framing = .lines
        }
        framing = framing ?? (isSeries ? .values : .document)
        guard take == nil else { return [] }

        let (asked, isAmbiguous) = (path, root.tally[.array] > 0 && !path.components.isEmpty)
        guard framing == .document, let outline else { return isAmbiguous ? [Take.matches.note(at: path)] : [] }
        var notes: [String] = []
        if path.hasWildcard {
            let mayHoldRecords = isAmbiguous || root.tally.kinds.isEmpty || !decoder.leniency.isEmpty
            take = takesElementsUnderWildcard && mayHoldRecords ? .elements : .matches
            if isAmbiguous, let take { notes.append(take.note(at: path)) }
        } else if mayChoosePath, let earlier, earlier.framing == .document, root.holdsContainer(at: earlier.path) {
            (take, path) = (earlier.take, earlier.path)
        } else {
            findRecords(in: root, mayChoosePath: mayChoosePath)
            if path != asked || mayChoosePath && take == .matches && !outline.arrays.isEmpty {
                notes.append(note(onChoiceIn: outline))
            }
        }
        if outline.end == .unknown {
            notes.append(
                "streambench: the first value is too long to see whether others follow, so it is taken for the whole file. "
                    + "If they do, pass --lines or --values.")
        }
        return notes
    }

    private mutating func findRecords(in root: Shape, mayChoosePath: Bool) {
        if root.tally[.array] > 0 || root.tally.total == 0 {
            take = .elements
        } else if let place = RecordPlace.find(in: root), mayChoosePath || place.path[0].isWildcard {
            // Only the outermost collection, since the start of a file does not show that it has no other records.
            let steps = place.path.prefix { !$0.isWildcard }
            (take, path) = (
                place.path[steps.count] == .anyMember ? .entries : .elements, JSONPath(path.components + steps)
            )
        } else {
            take = .matches
        }
    }

    private func note(onChoiceIn outline: Outline) -> String {
        guard take != .matches else {
            let arrays = outline.arrays.map(\.description).joined(separator: ", ")
            return "streambench: a whole file is one record. For its arrays at \(arrays) use --at PATH."
        }
        let others = outline.arrays.filter { !$0.components.starts(with: path.components) }.map(\.description)
        return "streambench: these are the records at \(path). "
            + (others.isEmpty ? "" : "There are arrays at \(others.joined(separator: ", ")) too. ")
            + (outline.end == .ofDocument ? "" : "Only the start was looked at, and inspect shows all. ")
            + "For others use --at PATH, and for the whole --values."
    }
}

extension Shape {
    /// False for the root.
    fileprivate func holdsContainer(at path: JSONPath) -> Bool {
        let shape = path.components.reduce(Optional(self)) { shape, step in
            shape?.children.first { $0.step == step }?.shape
        }
        return shape !== self && (shape?.tally.kinds == [.array] || shape?.tally.kinds == [.object])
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
