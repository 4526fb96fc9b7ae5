/// The unused end of an array that is being filled. `OutputSpan` is the same, but generic code looks up its metadata
/// for each element.
///
/// Invariants: it lives only during the call that it is passed to, and its first `count` places are initialised.
struct ArrayRoom<Element> {
    private let places: UnsafeMutableBufferPointer<Element>
    private var count: Int = 0

    @inline(__always)
    static func lend(
        _ places: UnsafeMutableBufferPointer<Element>, filled: inout Int, to fill: (inout ArrayRoom) throws -> Void
    ) rethrows {
        var room = ArrayRoom(places: places)
        defer { filled = room.count }
        try fill(&room)
    }

    /// Makes the element in its place, which saves generic code a copy.
    @inline(__always)
    mutating func append(_ make: () throws -> Element) rethrows {
        precondition(count < places.count)
        (places.baseAddress.unsafelyUnwrapped + count).initialize(to: try make())
        count &+= 1
    }
}

extension Array {
    @inline(__always)
    init(upTo capacity: Int, filledBy fill: (inout ArrayRoom<Element>) throws -> Void) rethrows {
        try self.init(unsafeUninitializedCapacity: capacity) { try ArrayRoom.lend($0, filled: &$1, to: fill) }
    }
}

/// The elements of an array, each lent where it lies. Any other loop would copy it, and retain all that it holds.
///
/// Invariant: it is used only during the call that it was passed to. Indices are checked in debug builds only.
@usableFromInline
struct ElementsInPlace<Element> {
    @usableFromInline let buffer: UnsafeBufferPointer<Element>

    @inlinable @inline(always)
    init(_ buffer: UnsafeBufferPointer<Element>) { self.buffer = buffer }

    @inlinable @inline(always)
    var count: Int { buffer.count }

    /// - Parameter state: It is passed along, since generic code checks each access to a variable that a closure captures.
    @inlinable @inline(always)
    func lend<State: ~Copyable>(
        at index: Int, with state: inout State, to body: (borrowing Element, inout State) throws -> Void
    ) throws {
        assert(buffer.indices.contains(index))
        try lendValue(buffer.baseAddress.unsafelyUnwrapped + index, with: &state, to: body)
    }
}

extension Array {
    @inlinable @inline(always)
    func inPlace(_ body: (ElementsInPlace<Element>) throws -> Void) throws {
        @inline(__always) func pass(_ buffer: UnsafeBufferPointer<Element>) throws { try body(ElementsInPlace(buffer)) }
        try withUnsafeBufferPointer(pass)
    }

    @inline(__always)
    func forEachInPlace(_ body: (Int, Element) throws -> Void) throws {
        @inline(__always) func loop(_ elements: ElementsInPlace<Element>) throws {
            @inline(__always) func pass(_ element: borrowing Element, _ index: inout Int) throws {
                try body(index, element)
            }
            for var index in 0..<elements.count { try elements.lend(at: index, with: &index, to: pass) }
        }
        try inPlace(loop)
    }
}

/// Only for a type that may not be copyable does the compiler make no copy.
@inlinable @inline(always)
func lendValue<Value: ~Copyable, State: ~Copyable>(
    _ place: UnsafePointer<Value>, with state: inout State, to body: (borrowing Value, inout State) throws -> Void
) rethrows {
    try body(place.pointee, &state)
}
