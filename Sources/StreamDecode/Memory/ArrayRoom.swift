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
