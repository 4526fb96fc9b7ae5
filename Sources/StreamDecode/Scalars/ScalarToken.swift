/// A value's event with its text. For a container the text is meaningless and is never read.
struct ScalarToken {
    let event: Event
    let padded: PaddedBytes

    var kind: Event.Kind { event.kind }
    var bytes: Bytes { padded.bytes }
    var text: StringToken { StringToken(text: padded, hasEscapes: event.hasEscapes) }
}

extension EventView {
    @inline(__always)
    func token(at index: Int) -> ScalarToken {
        ScalarToken(event: self[index], padded: text(of: self[index]))
    }
}
