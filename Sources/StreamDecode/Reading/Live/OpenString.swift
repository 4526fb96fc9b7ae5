/// The text so far of a string that is still arriving. Each byte is unescaped once.
struct OpenString {
    /// The offset of its text in the document.
    let start: Int
    private(set) var text: String = ""
    private var passedOffset: Int
    /// After invalid Unicode it grows no more. The error comes once the string is whole.
    private var isSpoiled: Bool = false

    init(start: Int) {
        (self.start, self.passedOffset) = (start, start)
    }

    /// Adds the whole characters before `end`, which must not lie inside an escape.
    mutating func read(upTo end: Int, in window: Window, replacesInvalidUnicode: Bool) {
        let count = window.bytes(in: passedOffset..<end).lengthOfWholeCharacters
        guard count > 0, !isSpoiled else { return }
        let piece = window.token(of: Event(.string, offset: passedOffset, length: count, hasEscapes: true))
        guard let added = replacesInvalidUnicode ? piece.repairedString : piece.string else {
            isSpoiled = true
            return
        }
        text += added
        passedOffset += count
    }
}

extension Bytes {
    /// Without a cut UTF-8 sequence, or the first half of a surrogate pair, at the end.
    var lengthOfWholeCharacters: Int {
        if let lead = (Swift.max(count - 3, 0)..<count).last(where: { self[$0] & 0xC0 != 0x80 }),
            (~self[lead]).leadingZeroBitCount > count - lead
        {
            return lead
        }
        let escape = count - 6
        guard escape >= 0, self[escape + 1] == UInt8(ascii: "u"), self[escape + 2].hexDigitValue == 0xD,
            let third = self[escape + 3].hexDigitValue, 0x8...0xB ~= third
        else { return count }
        let backslashes = slice(0..<escape + 1).reversed().prefix { $0 == UInt8(ascii: "\\") }.count
        return backslashes.isMultiple(of: 2) ? count : escape
    }
}
