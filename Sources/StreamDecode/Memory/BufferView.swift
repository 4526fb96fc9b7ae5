/// Elements that are borrowed from a `GrowingBuffer`.
///
/// Invariants: the view is used only while its buffer lives and does not grow. Indices are checked in debug builds only.
struct BufferView<Element: BitwiseCopyable>: RandomAccessCollection {
    let start: UnsafeMutablePointer<Element>
    let count: Int

    /// Its start is never read.
    static var empty: BufferView {
        BufferView(start: UnsafeMutablePointer(bitPattern: MemoryLayout<Element>.alignment).unsafelyUnwrapped, count: 0)
    }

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

    /// The elements from `index` on. A loop that steps by this needs no multiplication for each element.
    @inline(__always)
    func starting(at index: Int) -> BufferView {
        assert(index >= 0 && index <= count)
        return BufferView(start: start + index, count: count &- index)
    }

    /// Where a view that was made by `starting` starts in this one. The stride must be a power of two.
    @inline(__always)
    func index(of rest: BufferView) -> Int {
        (Int(bitPattern: rest.start) &- Int(bitPattern: start)) &>> MemoryLayout<Element>.stride.trailingZeroBitCount
    }

    /// `Array(self)` would copy them one by one.
    func copy() -> [Element] { Array(UnsafeBufferPointer(start: start, count: count)) }

    func slice(_ range: Range<Int>) -> BufferView {
        precondition(range.lowerBound >= 0 && range.upperBound <= count)
        return BufferView(start: start + range.lowerBound, count: range.count)
    }
}
