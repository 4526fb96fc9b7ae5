/// An object around records, without the members that lead to them.
///
/// The reader's thread sets its model before it hands over any of those records. Nothing changes after that.
final class FoundParent {
    /// As `RecordPath.Parent.number`.
    let number: Int
    let location: Location
    /// Nil once it has been decoded.
    var run: Run?
    /// Nil until then, and if it was dropped.
    var model: AnyBox?

    /// - Parameter object: One value without its key, which may be large.
    init(number: Int, object: Run, at location: Location, without keys: [String]) throws {
        (self.number, self.location) = (number, location)
        var run = object.large == nil ? try Self.copy(object, without: keys) : object
        (run.large, run.lacksMembers) = (object.large.map { LargeContainer($0, hiding: keys) }, true)
        self.run = run
    }

    /// The text stays whole, so that every position in it is right.
    private static func copy(_ object: Run, without keys: [String]) throws -> Run {
        let (source, view, opening) = (object.window, object.window.view, object.events.lowerBound)
        let copy = try source.copy(
            events: opening..<opening + 1, text: source[opening].tokenStart..<view.endOffset(ofValueAt: opening))
        var count = 0
        for index in view.children(ofValueAt: opening)
        where !keys.contains(source.repairedString(of: source[index - 1])) {
            let member = source.events.elements.slice(index - 1..<view.range(ofValueAt: index).upperBound)
            try copy.reserve(textBytes: 0, eventCount: member.count + 1)
            copy.events.append(contentsOf: member)
            count += 1
        }
        copy.events.append(source[object.events.upperBound - 1])
        let size = Event(.objectEnd, offset: 0, length: count, span: copy.events.count)
        copy.events[0].close(with: size)
        copy.events[copy.events.count - 1].close(with: size)
        return Run(wholeOf: copy)
    }
}
