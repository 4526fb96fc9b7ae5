import StreamDecode

extension RecordCall {
    /// Fills in what no option has said, by the start of the file or of the branch at `path`.
    ///
    /// - Parameters:
    ///   - mayChoosePath: Whether to look for the records inside an object.
    ///   - earlier: That of an earlier file, whose records this one may have too few of to show.
    /// - Returns: What the user should be told about the choice.
    mutating func guess(
        from file: UserFile, decoder: StreamDecoder, mayChoosePath: Bool,
        earlier: RecordCall? = nil
    ) throws -> [String] {
        guard framing == nil || framing == .document && take == nil else { return [] }
        framing = framing ?? file.framingByName(for: decoder)
        let isNamedSeries = framing != nil && framing != .document
        if isNamedSeries, take != nil || path.components.isEmpty { return [] }
        let sample = try FileSample(of: file, at: path, framing: framing, decoder: decoder)
        (framing, source) = (sample.framing, sample.source)
        guard take == nil else { return [] }

        let (asked, root) = (path, sample.root)
        let isAmbiguous = root.tally[.array] > 0 && !path.components.isEmpty
        guard framing == .document, let outline = sample.outline else {
            return isAmbiguous ? [Self.note(onMatchesOf: path)] : []
        }
        var notes: [String] = []
        if path.hasWildcard {
            take = .matches
            if isAmbiguous { notes.append(Self.note(onMatchesOf: path)) }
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

    /// For a path that may match arrays, whose elements could be meant.
    static func note(onMatchesOf path: JSONPath) -> String {
        "streambench: each match of \(path) is one record (--matches). For their elements, pass --elements."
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
