/// Turns tokens into events, and tracks the containers that are open. This is all that runs per token.
///
/// A method that returns false has recorded nothing; `GapScanner` then says what is wrong with the token.
///
/// Invariants, which `Yajl` sets up before each batch of tokens: there is room at `next` for every event to come, and
/// above `top` for every container that `maxDepth` lets open; `text` is the window's text, which holds every token.
struct EventRecorder {
    /// The root, or an open container.
    struct Frame: BitwiseCopyable {
        /// Values so far; in an object, keys too.
        var children: Int = 0
        /// The number of the container's opening event.
        var openingEvent: Int = -1
        var isObject: Bool = false
        var hasUnusualKey: Bool = false
    }

    var root: UnsafeMutablePointer<Frame>
    var top: UnsafeMutablePointer<Frame>
    var first: UnsafeMutablePointer<Event>
    var next: UnsafeMutablePointer<Event>
    var firstEventNumber: Int = 0
    var text: UnsafePointer<UInt8>
    var textOffset: Int = 0
    var textCount: Int = 0
    var maxDepth: Int
    var maxRootValues: Int
    /// Where the last bare scalar at the root ended. Another may not start right there.
    var bareRootEnd: Int = -1

    var depth: Int { top - root }

    @inline(__always)
    mutating func recordBare(_ kind: Event.Kind, offset: Int, length: Int) -> Bool {
        if top == root {
            guard acceptsRootValue, offset != bareRootEnd else { return false }
            bareRootEnd = offset &+ length
        }
        append(Event(kind, offset: offset, length: length))
        return true
    }

    @inline(__always)
    mutating func recordString(offset: Int, length: Int, hasEscapes: Bool) -> Bool {
        guard top != root || acceptsRootValue else { return false }
        append(Event(.string, offset: offset, length: length, isMarked: hasEscapes))
        return true
    }

    @inline(__always)
    mutating func recordKey(offset: Int, length: Int, hasEscapes: Bool) {
        if hasEscapes || !(text + (offset &- textOffset)).isPaddedASCII(count: length) {
            top.pointee.hasUnusualKey = true
        }
        append(Event(.key, offset: offset, length: length, isMarked: hasEscapes))
    }

    @inline(__always)
    mutating func recordOpening(_ kind: Event.Kind, offset: Int) -> Bool {
        guard depth < maxDepth, top != root || acceptsRootValue else { return false }
        let number = firstEventNumber &+ (next - first)
        append(Event(kind, offset: offset, length: 0, span: 0))
        top += 1
        top.pointee = Frame(openingEvent: number, isObject: kind == .object)
        return true
    }

    @inline(__always)
    mutating func recordEnd(_ kind: Event.Kind, offset: Int) {
        let frame = top.pointee
        top -= 1
        let opening = frame.openingEvent &- firstEventNumber
        // A span too long for 32 bits belongs to a container whose opening no window still holds.
        let end = Event(
            kind, offset: offset, length: kind == .objectEnd ? frame.children &>> 1 : frame.children,
            span: min((next - first) &- opening &+ 1, Int(UInt32.max)), isMarked: frame.hasUnusualKey)
        if opening >= 0 { first[opening].close(with: end) }
        next.initialize(to: end)
        next += 1
    }

    var acceptsRootValue: Bool { root.pointee.children < maxRootValues }

    @inline(__always)
    private mutating func append(_ event: Event) {
        next.initialize(to: event)
        next += 1
        top.pointee.children &+= 1
    }
}
