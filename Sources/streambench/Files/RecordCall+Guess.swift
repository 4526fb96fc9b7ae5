import StreamDecode

extension RecordCall {
    private static var sampleBytes: Int { 1 << 20 }

    /// Chooses the call by the start of the file, or of the branch at `path`, as `inspect` would by all of it.
    ///
    /// - Parameter mayChoosePath: Whether to look for the records inside a root that is an object.
    mutating func guess(from file: UserFile, decoder: StreamDecoder, mayChoosePath: Bool) throws {
        let (start, whole) = try file.peek(bytes: Self.sampleBytes)
        var reading = EventReading(decoder: decoder, path: path, maxBytes: Self.sampleBytes)
        (reading.decoder.onRepair, reading.decoder.onProgress, reading.decoder.parsesAhead) = (nil, nil, false)
        var (survey, open, offset) = (ShapeSurvey(), [JSONEvent](), 0)
        // An error is met again, and reported, when the records are read.
        try? reading.read(start) { event, place in
            offset = place
            if event == .startObject || event == .startArray { open.append(event) }
            if event == .endObject || event == .endArray { open.removeLast() }
            survey.add(event, at: place)
        }
        // Only a container that has ended has a size.
        for event in open.reversed() { survey.add(event == .startObject ? .endObject : .endArray, at: offset) }
        let root = survey.finish()
        source = whole
        // Only lines can be passed over when they are broken.
        let isLines =
            reading.topLevelValues > 1 && !decoder.leniency.isEmpty && reading.decoder.findsLines(2, in: start)
        if reading.topLevelValues > 1 {
            kind = isLines ? .lines : .values
        } else if path.hasWildcard {
            kind = .matches
        } else if root.tally[.array] > 0 || root.tally.total == 0 {
            kind = .elements
        } else if let place = RecordPlace.find(in: root), mayChoosePath || place.collectionPath.isEmpty {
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
