/// Chooses where to cut a run of records whose length is known only at its end.
///
/// It keeps places at an even spacing, which doubles whenever there are too many.
struct Cuts {
    private let partCount: Int
    private var places: [Bookmark] = []
    private var spacing: Int = 0
    private var last: Bookmark?
    /// Where the first record ends.
    private(set) var firstOffset: Int = .max

    init(partCount: Int) {
        self.partCount = partCount
    }

    private var maxPlaces: Int { min(partCount * 64, max(partCount * 4, 1 << 16)) }

    mutating func add(_ records: SelectedRecords) {
        let events = records.run.window.view
        firstOffset = min(firstOffset, events.endOffset(ofValueAt: records.run.firstValueIndex))
        var finder = BookmarkFinder([records])
        guard let end = finder.bookmark(after: records.run.count) else { return }
        last = end
        guard end.offset >= nextOffset else { return }
        for (position, index) in records.run.values.enumerated() where events.endOffset(ofValueAt: index) >= nextOffset
        {
            places.append(records.bookmark(afterValueAt: index, position: position))
            guard places.count > maxPlaces else { continue }
            spacing = max(spacing * 2, (places[places.count - 1].offset - places[0].offset) / maxPlaces * 2)
            places = places.reduce(into: []) { kept, place in
                if kept.last.map({ place.offset >= $0.offset + spacing }) ?? true { kept.append(place) }
            }
        }
    }

    /// The end of each part, or nothing if there was no record.
    func ends(from start: Int) -> [Bookmark] {
        guard let last else { return [] }
        var rest = places[...]
        return (1...partCount).map { number in
            let wanted = start + Int(Double(last.offset - start) * Double(number) / Double(partCount))
            rest = rest.drop { $0.offset < wanted }
            return number < partCount ? rest.first ?? last : last
        }
    }

    private var nextOffset: Int { places.last.map { $0.offset + spacing } ?? 0 }
}
