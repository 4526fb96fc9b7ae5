/// What a parser must know of the input before its first byte, and after its last.
struct ParserStart {
    var history: LineHistory = LineHistory()
    /// The containers that are open.
    var open: [Bookmark.Level] = []
    /// False if the text is not all of the input's, or not the end of it.
    var judgesWholeInput: Bool = true
    var rootBraces: RootBraces = .required
}

extension ParserStart {
    init(_ part: FilePart) {
        self.judgesWholeInput = false
        guard let place = part.start else { return }
        self.open = Array(place.open.dropFirst(part.call.isIndexed ? 1 : 0))
        self.history = LineHistory(
            records: part.call.isIndexed ? place.open.first?.count ?? 0 : 1, hasValue: true,
            isMidLine: part.call == .lines && place.column > 1)
    }
}
