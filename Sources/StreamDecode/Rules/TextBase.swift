/// Finds an event's text in a window.
struct TextBase {
    let start: UnsafePointer<UInt8>
    let offset: Int

    @inline(__always)
    func token(_ event: Event) -> ScalarToken {
        ScalarToken(event: event, start: start + (event.offset &- offset))
    }
}
