import StreamDecode

/// What `inspect` finds out about a file.
struct Inspection {
    let root: Shape
    /// What ended the reading. All that came before it is still described.
    let failure: (any Error)?
    private(set) var reading: EventReading
    private let open: () throws -> JSONSource

    /// `open` is called again only for the variants of `draft`, and by `isOneToALine`.
    init(_ reading: EventReading, open: @escaping () throws -> JSONSource) throws {
        var (survey, reading) = (ShapeSurvey(), reading)
        do {
            try reading.read(open()) { survey.add($0, at: $1) }
            self.failure = nil
        } catch {
            self.failure = error
        }
        (self.root, self.reading, self.open) = (survey.finish(), reading, open)
        if let failure, root.children.isEmpty { throw failure }
        guard reading.topLevelValues > 0 else { throw RunError("the input holds no JSON value.") }
        guard root.tally.total > 0 else {
            throw RunError("nothing is at \(reading.path). Without --at, inspect shows the paths.")
        }
    }

    /// Whether the file is a series of values, and not one document.
    var isSeries: Bool { reading.readsLines || reading.topLevelValues > 1 }

    var isOneToALine: Bool {
        (try? reading.decoder.findsLines(reading.topLevelValues - (failure == nil ? 0 : 1), in: open())) ?? false
    }

    /// The models, and the call that streams their records. It changes `root`.
    ///
    /// - Parameter readsAgain: Without a second reading, tagged objects stay structs.
    func draft(file: String, isLines: Bool, readsAgain: Bool) -> (models: ModelDraft, call: SuggestedCall) {
        let (branch, isLenient) = (reading.path.components, !reading.decoder.leniency.isEmpty)
        let isMany = isSeries || reading.path.hasWildcard
        let place = isMany ? nil : RecordPlace.find(in: root)
        var draft = ModelDraft(root, records: place, isLenient: isLenient)
        if readsAgain {
            var again = reading
            again.decoder.onRepair = nil
            // It ends with the same error, if there was one.
            draft.findVariants { try? again.read(open(), $0) }
        }
        let stream =
            place.map { $0.isKeyed ? "entries" : "elements" }
            ?? (isLines ? "lines" : isSeries ? "values" : isMany ? "matches" : nil)
        let call = SuggestedCall(
            file: file, isLenient: isLenient, stream: stream, type: place == nil ? "Root" : draft.recordType,
            path: branch + (place?.collectionPath ?? []))
        return (draft, call)
    }
}
