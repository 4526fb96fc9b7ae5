/// Steps through an array that fits the window, with one reader for all its plain objects.
///
/// The caller keeps the array's node alive.
@usableFromInline
struct PlainElements: ~Copyable {
    @usableFromInline var reader: _PropertyReader
    @usableFromInline let total: Int
    private var rest: EventView.Siblings
    /// That of the element that was taken last.
    private(set) var index: Int

    /// - Parameter first: The first element, as `_PropertyReader.init(plain:)` takes it.
    @inline(__always)
    init(_ elements: EventView.Siblings, first: Node) {
        self.reader = _PropertyReader(plain: first)
        (self.total, self.rest, self.index) = (elements.count, elements, first.index)
    }

    /// Moves the reader to the next element, if there is one and it is plain.
    @usableFromInline
    mutating func takePlain() -> Bool {
        rest.count > 0 && reader.move(toPlainObjectAt: rest.index) && take()
    }

    /// Returns false at the end.
    @inline(__always)
    mutating func take() -> Bool {
        guard let next = rest.next() else { return false }
        index = next
        return true
    }
}
