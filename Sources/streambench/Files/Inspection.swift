import StreamDecode

/// What `inspect` finds out about some files, taken as one.
struct Inspection {
    let root: Shape
    /// What ended the reading. All that came before it is still described.
    let failure: (any Error)?
    private(set) var reading: EventReading
    private let files: [() throws -> JSONSource]
    private let options: ModelOptions
    /// For a sample of a pipe, which cannot be read again.
    private let keptEvents: [(event: JSONEvent, offset: Int)]?

    /// - Parameter files: They are opened again only for the variants of `draft`, and by `isOneToALine`.
    init(
        _ reading: EventReading, files: [() throws -> JSONSource], options: ModelOptions = ModelOptions(),
        keepsEvents: Bool = false
    ) throws {
        var (survey, reading) = (ShapeSurvey(collectsWords: options.makesEnums), reading)
        var kept: [(event: JSONEvent, offset: Int)]? = keepsEvents ? [] : nil
        do {
            try reading.read(files) {
                survey.add($0, at: $1)
                kept?.append(($0, $1))
            }
            self.failure = nil
        } catch {
            self.failure = error
        }
        (self.root, self.reading, self.files, self.options, self.keptEvents) = (
            survey.finish(), reading, files, options, kept
        )
        if let failure, root.children.isEmpty { throw failure }
        guard reading.topLevelValues.contains(where: { $0 > 0 }) else {
            throw RunError("the input holds no JSON value.")
        }
        guard root.tally.total > 0 else {
            throw RunError("nothing is at \(reading.path). Without --at, inspect shows the paths.")
        }
    }

    /// Whether a file is a series of values, and not one document.
    var isSeries: Bool { reading.framing.map { $0 != .document } ?? reading.topLevelValues.contains { $0 > 1 } }

    /// Of the first file.
    var isOneToALine: Bool {
        let isCut = failure != nil && reading.topLevelValues.count == 1
        return (try? reading.decoder.findsLines(max(reading.topLevelValues[0] - (isCut ? 1 : 0), 0), in: files[0]()))
            ?? false
    }

    /// The models, and the call that streams their records. It changes `root`.
    ///
    /// - Parameters:
    ///   - take: What the user has said that the records are. For `elements`, the reading's path ends with `[*]`.
    ///   - readsAgain: Without a second reading, tagged objects stay structs.
    func draft(file: String, isLines: Bool, take: RecordCall.Take? = nil, readsAgain: Bool) throws -> (
        models: SwiftModels, call: SuggestedCall
    ) {
        let isMany = isSeries || reading.path.hasWildcard || take != nil
        let place = isMany ? nil : RecordPlace.find(in: root)
        var draft = ModelDraft(root, records: place, isLenient: !reading.decoder.leniency.isEmpty, options: options)
        if readsAgain { try draft.findVariants(readAgain: readAgain) }
        draft.findRows()
        var path = reading.path.components + (place?.collectionPath ?? [])
        var stream = place.map { $0.isKeyed ? "entries" : "elements" }
        if isSeries {
            stream = isLines ? "lines" : "values"
        } else if take == .elements {
            (stream, path) = ("elements", path.dropLast())
        } else if isMany {
            stream = "matches"
        }
        let call = SuggestedCall(
            file: file, decoder: reading.decoder, stream: stream, type: place == nil ? "Root" : draft.recordType,
            path: path, isInEvents: reading.framing == .events)
        return (draft.models, call)
    }

    private func readAgain(_ body: (JSONEvent, Int) -> Void) {
        if let keptEvents {
            for (event, offset) in keptEvents { body(event, offset) }
            return
        }
        var again = reading
        again.decoder.onRepair = nil
        // It ends with the same error, if there was one.
        try? again.read(files, body)
    }
}
