extension PaddedBytes {
    /// The text, or nil if it is not valid UTF-8. The standard library would check it a character at a time.
    ///
    /// Invariant: a `String` is made unchecked only from bytes that have passed `isUTF8` or are ASCII.
    var validString: String? {
        let firstOther = firstNonASCII
        if let firstOther, !isUTF8(from: firstOther) { return nil }
        guard #available(macOS 26, iOS 26, watchOS 26, tvOS 26, visionOS 26, *) else {
            return String(decoding: bytes, as: UTF8.self)
        }
        let buffer = UnsafeBufferPointer(start: bytes.start.assumingMemoryBound(to: UInt8.self), count: count)
        return String(copying: UTF8Span(unchecked: buffer.span, isKnownASCII: firstOther == nil))
    }

    fileprivate var isUTF8: Bool { firstNonASCII.map { isUTF8(from: $0) } ?? true }

    private var firstNonASCII: Int? {
        @inline(always) get {
            var index = 0
            while index < count {
                if let match = readable.vector(at: index).matches(atLeast: 0x80).first {
                    return index &+ match < count ? index &+ match : nil
                }
                index &+= ByteVector.count
            }
            return nil
        }
    }

    /// Each byte that is no continuation must be followed by exactly as many as it announces. `start` follows a whole
    /// character.
    @inline(always)
    private func isUTF8(from start: Int) -> Bool {
        guard !readable[start].isContinuation else { return false }
        // The checks below look past the end. In a window a quote follows, but any other text may be cut from more.
        guard !readable[count].isContinuation else { return bytes.validString != nil }
        var index = start
        while index < count {
            let first = readable.vector(at: index)
            let one = readable.vector(at: index &+ 1).continuations
            let two = one & readable.vector(at: index &+ 2).continuations
            let three = two & readable.vector(at: index &+ 3).continuations
            let miscounted = (one ^ first.matches(atLeast: 0xC0)) | (two ^ first.matches(atLeast: 0xE0)) | three
            let isRare =
                first.matches(0xC0...0xC1) | first.matches(0xE0) | first.matches(0xED) | first.matches(atLeast: 0xF0)
            if let suspect = ((miscounted & !first.continuations) | isRare).first {
                if index &+ suspect >= count { return true }
                if let fault = firstFault(inVectorAt: index) { return index &+ fault >= count }
            }
            index &+= ByteVector.count
        }
        return true
    }

    /// The whole check, for characters of four bytes and those whose second byte has a narrower range.
    @inline(never)
    private func firstFault(inVectorAt index: Int) -> Int? {
        let (first, second) = (readable.vector(at: index), readable.vector(at: index &+ 1))
        let one = second.continuations
        let two = one & readable.vector(at: index &+ 2).continuations
        let three = two & readable.vector(at: index &+ 3).continuations
        let four = three & readable.vector(at: index &+ 4).continuations
        let miscounted =
            (one ^ first.matches(atLeast: 0xC0)) | (two ^ first.matches(atLeast: 0xE0))
            | (three ^ first.matches(atLeast: 0xF0)) | four
        let (isBelowA0, isBelow90) = (second.matches(below: 0xA0), second.matches(below: 0x90))
        let overlong =
            first.matches(0xC0...0xC1) | (first.matches(0xE0) & isBelowA0) | (first.matches(0xF0) & isBelow90)
        let outside =
            (first.matches(0xED) & !isBelowA0) | (first.matches(0xF4) & !isBelow90) | first.matches(atLeast: 0xF5)
        return ((miscounted & !first.continuations) | overlong | outside).first
    }
}

extension Bytes {
    /// It copies a piece at a time to the stack, where there is room for the padding.
    var isUTF8: Bool {
        var start = 0
        while start < count {
            var end = Swift.min(start + 960, count)
            for _ in 0..<3 where end < count && self[end].isContinuation { end -= 1 }
            let piece = slice(start..<end)
            guard PaddedBytes.temporary(upTo: piece.count, fill: { $0.fill(from: piece, at: 0) }, \.isUTF8) else {
                return false
            }
            start = end
        }
        return true
    }

    /// The text, or nil if it is not valid UTF-8. `String(validating:as:)` takes five times as long.
    var validString: String? {
        let string = String(decoding: self, as: UTF8.self)
        return string.withBytes(equals) ? string : nil
    }
}

extension UInt8 {
    @inline(__always)
    fileprivate var isContinuation: Bool { self & 0xC0 == 0x80 }
}

extension ByteVector {
    @inline(__always)
    fileprivate var continuations: Matches { matches(0x80...0xBF) }
}
