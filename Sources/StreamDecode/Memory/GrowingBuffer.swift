import Foundation

/// A heap buffer that C callbacks and system calls can write into directly.
///
/// Invariants: `count` elements are initialised; at least `padding` bytes past the capacity are allocated, so that a
/// whole word can be loaded from any element; `start` changes only in `reserve`.
struct GrowingBuffer<Element: BitwiseCopyable>: ~Copyable {
    private static var padding: Int { 16 }

    private(set) var start: UnsafeMutablePointer<Element>
    private(set) var capacity: Int
    var count: Int = 0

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

    var end: UnsafeMutablePointer<Element> { start + count }
    var elements: UnsafeBufferPointer<Element> { UnsafeBufferPointer(start: start, count: count) }

    /// Makes room for `extra` more elements.
    mutating func reserve(_ extra: Int) {
        guard count + extra > capacity else { return }
        capacity = max(count + extra, capacity + capacity / 2)
        start = Self.allocate(capacity, replacing: start)
    }

    mutating func append(contentsOf elements: UnsafeBufferPointer<Element>) {
        guard let source = elements.baseAddress else { return }
        reserve(elements.count)
        end.initialize(from: source, count: elements.count)
        count += elements.count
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
        guard let memory = realloc(old, capacity * MemoryLayout<Element>.stride + padding) else {
            fatalError("Out of memory. Lower limits.maxRecordBytes and limits.maxTokenBytes to fit this machine.")
        }
        return memory.bindMemory(to: Element.self, capacity: capacity)
    }
}
