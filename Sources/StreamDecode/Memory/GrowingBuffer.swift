import Foundation

/// A heap buffer that grows in place, and that parsers and system calls can write into directly.
///
/// Invariants: `count` elements are initialised, and the memory moves only in `reserve`. Indices are checked in debug
/// builds only.
struct GrowingBuffer<Element: BitwiseCopyable>: ~Copyable {
    private var start: UnsafeMutablePointer<Element>
    private(set) var capacity: Int
    private(set) var count: Int = 0

    init(capacity: Int) {
        self.start = Self.allocate(capacity, replacing: nil)
        self.capacity = capacity
    }

    init(repeating element: Element, count: Int) {
        self.init(capacity: count)
        start.initialize(repeating: element, count: count)
        self.count = count
    }

    deinit {
        free(start)
    }

    var elements: BufferView<Element> { BufferView(start: start, count: count) }

    /// The elements and the room after them. `setCount` takes in what is written there.
    var storage: BufferView<Element> { BufferView(start: start, count: capacity) }

    subscript(index: Int) -> Element {
        get { elements[index] }
        nonmutating set { elements[index] = newValue }
    }

    /// Drops elements, or takes in those that were written to `storage`.
    mutating func setCount(_ newCount: Int) {
        precondition(newCount >= 0 && newCount <= capacity)
        count = newCount
    }

    /// Makes room for `extra` more elements.
    mutating func reserve(_ extra: Int) {
        guard count + extra > capacity else { return }
        capacity = max(count + extra, capacity + capacity / 2)
        start = Self.allocate(capacity, replacing: start)
    }

    mutating func append(_ element: Element) {
        reserve(1)
        (start + count).initialize(to: element)
        count += 1
    }

    mutating func append(contentsOf added: BufferView<Element>) {
        reserve(added.count)
        (start + count).initialize(from: added.start, count: added.count)
        count += added.count
    }

    mutating func removeFirst(_ removed: Int) {
        precondition(0...count ~= removed)
        guard removed > 0 else { return }
        count -= removed
        start.update(from: start + removed, count: count)
    }

    private static func allocate(
        _ capacity: Int, replacing old: UnsafeMutablePointer<Element>?
    ) -> UnsafeMutablePointer<Element> {
        // realloc moves a large block by remapping it, so growth does not double the peak.
        guard let memory = realloc(old, max(capacity, 1) * MemoryLayout<Element>.stride) else {
            fatalError("Out of memory. Lower limits.maxRecordBytes and limits.maxTokenBytes to fit this machine.")
        }
        return memory.bindMemory(to: Element.self, capacity: capacity)
    }
}
