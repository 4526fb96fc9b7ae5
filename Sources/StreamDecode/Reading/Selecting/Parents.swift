/// Parents that follow one another in an array and lie whole in the window, each with its records under one key.
///
/// Taking them together spares each of them the selector's steps, and a window and contexts of its own.
struct Families {
    /// The key that leads from such a parent to its records, and the parent's place among those of the path.
    struct Link {
        let key: String
        let slot: Int
        /// How many steps lead to the array of parents.
        let depth: Int

        /// Nil unless the path goes on from each element of an array by one key, and that element is one parent.
        init?(along path: FollowedPath) {
            guard path.wantsArray, let recordsDepth = path.recordsDepth, recordsDepth >= 2,
                path.steps[recordsDepth - 2] == .anyElement, case .key(let key) = path.steps[recordsDepth - 1],
                key.unicodeScalars.allSatisfy(\.isASCII)
            else { return nil }
            let slots = path.parents.indices.filter { path.parents[$0].depth == recordsDepth - 1 }
            guard slots.count == 1 else { return nil }
            (self.key, self.slot, self.depth) = (key, slots[0], recordsDepth - 2)
        }
    }

    let slot: Int
    /// The parents as the reader has them.
    let whole: Run
    /// The same without their records.
    let parents: Run
    /// For each parent the index of its array in `whole`, or nil if it has no records.
    let arrays: [Int?]

    /// Takes the values that come next, up to the first that could need a repair, an error or more input.
    init?(takingFrom reader: EventReader, along link: Link) throws {
        let view = reader.window.view
        let found: (whole: Run, parents: Run, arrays: [Int?])? = try link.key.withBytes { bytes in
            let key = SearchKey(bytes)
            let arrays = Self.arrays(under: key, in: reader)
            guard !arrays.isEmpty else { return nil }
            let whole = reader.takeRun(maxCount: arrays.count)
            return (whole, try whole.hidingMembers { key.matches(view.text(of: $0)) }, arrays)
        }
        guard let found else { return nil }
        (self.whole, self.parents, self.arrays) = found
        self.slot = link.slot
    }

    private static func arrays(under key: SearchKey, in reader: EventReader) -> [Int?] {
        let (view, eventCount) = (reader.window.view, reader.window.events.count)
        let maxBytes = min(reader.options.limits.maxRecordBytes, reader.options.tuning.windowBytes)
        var (arrays, index) = ([Int?](), reader.index)
        while index < eventCount {
            let object = view[index]
            guard object.isPlainObject, !object.isUnclosed, !object.sharesLine,
                view.endOffset(ofValueAt: index) - object.offset <= maxBytes
            else { break }
            let member = view.firstMember(ofObjectAt: index, whereKey: key.matches)
            if let member, view[member].kind != .null {
                guard view[member].kind == .array else { break }
                arrays.append(view[member].length > 0 ? member : nil)
            } else {
                arrays.append(nil)
            }
            index = view.range(ofValueAt: index).upperBound
        }
        return arrays
    }
}
