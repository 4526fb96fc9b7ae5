/// Elements that are borrowed from a `GrowingBuffer`.
///
/// Invariants: the view is used only while its buffer lives and does not grow. Indices are checked in debug builds only.
struct BufferView<Element: BitwiseCopyable>: RandomAccessCollection {
    let start: UnsafeMutablePointer<Element>
    let count: Int

    var startIndex: Int { 0 }
    var endIndex: Int { count }

    subscript(index: Int) -> Element {
        get {
            assert(index >= 0 && index < count)
            return start[index]
        }
        nonmutating set {
            assert(index >= 0 && index < count)
            start[index] = newValue
        }
    }

    func slice(_ range: Range<Int>) -> BufferView {
        precondition(range.lowerBound >= 0 && range.upperBound <= count)
        return BufferView(start: start + range.lowerBound, count: range.count)
    }
}
