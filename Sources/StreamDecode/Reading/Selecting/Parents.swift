/// An object around records, without the members that lead to them.
///
/// The reader's thread sets its model before it hands over any of those records. Only a `FamilyCursor`, whose records
/// stay on that thread, sets it again.
final class FoundParent {
    /// Which of the selection's parents this is.
    let number: Int
    let location: Location
    /// Nil once it has been decoded.
    var run: Run?
    /// Nil until then, and if it was dropped.
    var model: AnyBox?

    init(number: Int, at location: Location) {
        (self.number, self.location) = (number, location)
    }

    /// - Parameter object: One value without its key, which may be large.
    convenience init(number: Int, object: Run, at location: Location, without keys: [String]) throws {
        self.init(number: number, at: location)
        guard let large = object.large else {
            run = try object.hidingMembers { keys.contains(object.window.repairedString(of: $0)) }
            return
        }
        var hiding = object
        (hiding.large, hiding.lacksMembers) = (LargeContainer(large, hiding: keys), true)
        run = hiding
    }
}

extension Run {
    /// The same objects in a window of their own, without some members. The text stays whole, so positions are right.
    @inline(__always)
    func hidingMembers(whereKey isHidden: (Event) -> Bool) throws -> Run {
        let (source, view) = (window.events.elements, window.view)
        let copy = try window.copy(
            events: events.lowerBound..<events.lowerBound,
            text: source[events.lowerBound].tokenStart..<source[events.upperBound - 1].tokenEnd)
        for object in values {
            let opening = copy.events.count
            var (count, span) = (0, 2)
            try copy.reserve(textBytes: 0, eventCount: 2)
            copy.events.append(source[object])
            for index in view.children(ofValueAt: object) where !isHidden(source[index - 1]) {
                let member = source.slice(index - 1..<view.range(ofValueAt: index).upperBound)
                try copy.reserve(textBytes: 0, eventCount: member.count + 1)
                copy.events.append(contentsOf: member)
                (count, span) = (count + 1, span + member.count)
            }
            copy.events.append(source[view.range(ofValueAt: object).upperBound - 1])
            let size = Event(.objectEnd, offset: 0, length: count, span: span)
            copy.events[opening].close(with: size)
            copy.events[opening + span - 1].close(with: size)
        }
        return Run(
            window: copy, events: 0..<copy.events.count, count: count, firstOrdinal: firstOrdinal, lacksMembers: true)
    }
}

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
    /// The parents without their records.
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
