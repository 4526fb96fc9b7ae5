/// A queue of fixed size whose elements are moved in and out. An array would copy each one, and release it later.
///
/// Invariant: the places from `first` up to `end` are initialised, and no others.
struct MovingQueue<Element>: ~Copyable {
    private let places: UnsafeMutablePointer<Element>
    private let capacity: Int
    /// How many have been taken.
    private(set) var first: Int = 0
    /// How many have been added.
    private(set) var end: Int = 0

    init(capacity: Int) {
        self.places = .allocate(capacity: capacity)
        self.capacity = capacity
    }

    deinit {
        (places + first).deinitialize(count: end - first)
        places.deallocate()
    }

    @inline(__always)
    var isEmpty: Bool { first == end }

    /// Starts again, with room for `count`. It must be empty. Keeping the memory spares `malloc` from tidying its heap.
    mutating func restart(forUpTo count: Int) throws(OutOfMemory) {
        precondition(isEmpty)
        (first, end) = (0, 0)
        guard count > capacity else { return }
        try OutOfMemory.check(count: count + count / 4, stride: MemoryLayout<Element>.stride)
        self = MovingQueue(capacity: count + count / 4)
    }

    @inline(__always)
    mutating func append(_ element: consuming Element) {
        precondition(end < capacity)
        (places + end).initialize(to: consume element)
        end += 1
    }

    @inline(__always)
    mutating func removeFirst() -> Element {
        precondition(first < end)
        first += 1
        return (places + (first - 1)).move()
    }
}
