/// An object around records, without the members that lead to them.
///
/// The reader's thread sets its model before it hands over any of those records. Only a `FamilyCursor`, whose records
/// stay on that thread, sets it again.
final class FoundParent {
    /// As `RecordPath.Parent.number`.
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
