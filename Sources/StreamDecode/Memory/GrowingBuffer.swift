#if canImport(Darwin)
import Darwin
#elseif canImport(Musl)
import Musl
#else
import Glibc
#endif

#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A heap buffer that grows in place, and that parsers and system calls can write into directly.
///
/// Invariants: `count` elements are initialised, and the memory moves only in `reserve`. Indices are checked in debug
/// builds only.
struct GrowingBuffer<Element: BitwiseCopyable>: ~Copyable {
    private var start: UnsafeMutablePointer<Element>
    private(set) var capacity: Int
    private(set) var count: Int = 0

    /// It has no memory until something is added.
    init() {
        self.start = BufferView.empty.start
        self.capacity = 0
    }

    init(capacity: Int) {
        guard let start = Self.allocate(capacity, replacing: nil) else { fatalError("Out of memory.") }
        self.start = start
        self.capacity = max(capacity, 1)
    }

    init(repeating element: Element, count: Int) {
        self.init(capacity: count)
        append(repeating: element, count: count)
    }

    deinit {
        if capacity > 0 { free(start) }
    }

    var elements: BufferView<Element> { BufferView(start: start, count: count) }

    /// The elements and the room after them. `setCount` takes in what is written there.
    var storage: BufferView<Element> { BufferView(start: start, count: capacity) }

    subscript(index: Int) -> Element {
        get { elements[index] }
        nonmutating set { elements[index] = newValue }
    }

    /// The last element, of which there must be one, in place.
    var top: Element {
        @inline(__always) unsafeAddress {
            assert(count > 0)
            return UnsafePointer(start + (count &- 1))
        }
        @inline(__always) nonmutating unsafeMutableAddress {
            assert(count > 0)
            return start + (count &- 1)
        }
    }

    /// Drops elements, or takes in those that were written to `storage`.
    mutating func setCount(_ newCount: Int) {
        precondition(newCount >= 0 && newCount <= capacity)
        count = newCount
    }

    /// Makes room for `extra` more elements. Call it first wherever the input decides the size: the calls that add
    /// elements trap without memory, as an array's do.
    @inline(__always)
    mutating func reserve(_ extra: Int) throws(OutOfMemory) {
        if count + extra > capacity { try grow(toHold: count + extra) }
    }

    @inline(__always)
    mutating func reserveOrTrap(_ extra: Int) {
        do { try reserve(extra) } catch { fatalError("Out of memory.") }
    }

    @inline(__always)
    mutating func append(_ element: Element) {
        if count == capacity { growByOne() }
        (start + count).initialize(to: element)
        count &+= 1
    }

    @inline(__always)
    mutating func removeLast() {
        assert(count > 0)
        count &-= 1
    }

    mutating func append(repeating element: Element, count added: Int) {
        reserveOrTrap(added)
        (start + count).initialize(repeating: element, count: added)
        count += added
    }

    mutating func append(contentsOf added: BufferView<Element>) {
        reserveOrTrap(added.count)
        (start + count).initialize(from: added.start, count: added.count)
        count += added.count
    }

    mutating func append(contentsOf added: [Element]) {
        reserveOrTrap(added.count)
        count += UnsafeMutableBufferPointer(start: start + count, count: added.count).initialize(fromContentsOf: added)
    }

    mutating func removeFirst(_ removed: Int) {
        precondition(0...count ~= removed)
        guard removed > 0 else { return }
        count -= removed
        start.update(from: start + removed, count: count)
    }

    @inline(never)
    private mutating func growByOne() { reserveOrTrap(1) }

    private mutating func grow(toHold needed: Int) throws(OutOfMemory) {
        // realloc moves a large block by remapping it, so small steps are cheap there, and waste less.
        let isLarge = capacity * MemoryLayout<Element>.stride > 16 << 20
        let newCapacity = max(needed, capacity + capacity / (isLarge ? 8 : 2))
        guard let moved = Self.allocate(newCapacity, replacing: capacity > 0 ? start : nil) else { throw OutOfMemory() }
        (start, capacity) = (moved, newCapacity)
    }

    private static func allocate(_ capacity: Int, replacing old: UnsafeMutablePointer<Element>?)
        -> UnsafeMutablePointer<Element>?
    {
        let (byteCount, overflows) = max(capacity, 1).multipliedReportingOverflow(by: MemoryLayout<Element>.stride)
        return overflows ? nil : realloc(old, byteCount)?.bindMemory(to: Element.self, capacity: capacity)
    }
}

extension GrowingBuffer<UInt8> {
    /// Hands the memory over without a copy, and is empty afterwards.
    ///
    /// Room to spare stays with it, as with an array. Once it is freed, the next value of this size then fits its pages.
    mutating func takeData() -> Data {
        guard count > 0 else { return Data() }
        let memory = count < capacity / 2 ? Self.allocate(count, replacing: start) ?? start : start
        defer { (start, capacity, count) = (BufferView.empty.start, 0, 0) }
        return Data(bytesNoCopy: memory, count: count, deallocator: .free)
    }
}

/// Elements that are borrowed from a `GrowingBuffer`.
///
/// Invariants: the view is used only while its buffer lives and does not grow. Indices are checked in debug builds only.
struct BufferView<Element: BitwiseCopyable>: RandomAccessCollection {
    let start: UnsafeMutablePointer<Element>
    let count: Int

    /// A view without elements, whose start is never read.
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
