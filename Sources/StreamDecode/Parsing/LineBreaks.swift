/// Finds the bytes at which a line of JSON Lines may end, and knows what they have meant since the last line feed.
struct LineBreaks {
    static var lineFeed: UInt8 { 0x0A }
    static var carriageReturn: UInt8 { 0x0D }
    /// RFC 7464 puts it before each record.
    static var recordSeparator: UInt8 { 0x1E }

    /// Whether zero bytes end a line. They do where broken lines are dropped.
    let endsAtZeros: Bool
    /// Whether a record separator has come before a record, so that the next one ends it.
    var isSequence: Bool = false
    /// Whether a carriage return has ended a record.
    var hasReturns: Bool = false
    /// Whether the last bytes were zeros that have been reported.
    var isInZeros: Bool = false
    /// Whether the last zeros broke a record off.
    var followsCut: Bool = false

    /// Whether text without a line feed may still hold the end of a record.
    static func mayOccur(in text: Bytes) -> Bool {
        [carriageReturn, 0].contains { text.index(ofByte: $0) != nil }
            || text.index(ofByte: recordSeparator, from: 1) != nil
    }

    mutating func passLineFeed() {
        (isSequence, hasReturns) = (false, false)
    }

    /// The offset of the next such byte.
    @inline(__always)
    func next(in window: Window, from offset: Int) -> Int? {
        let (text, count) = (PaddedBytes(window.text).readable, window.text.count)
        var index = offset - window.origin.offset
        while true {
            index = text.firstMatch(from: index) { $0.matches(below: 0x20) & !$0.matches(0x09) }
            guard index < count else { return nil }
            let byte = text[index]
            if byte == Self.lineFeed || byte == Self.carriageReturn || byte == 0 && endsAtZeros
                || byte == Self.recordSeparator && isSequence
            {
                return window.origin.offset + index
            }
            index += 1
        }
    }
}
