/// A value's event with its text. For a container the text is meaningless and is never read.
struct ScalarToken {
    let event: Event
    let start: UnsafePointer<UInt8>

    var kind: Event.Kind { event.kind }
    var bytes: Bytes { Bytes(start: start, count: Int(event.length)) }
    var text: StringToken { StringToken(bytes: bytes, hasEscapes: event.isMarked) }
}
