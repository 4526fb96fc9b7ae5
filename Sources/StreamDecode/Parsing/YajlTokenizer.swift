#if LINKS_YAJL
/// The tokenizer that runs yajl, with all that makes up for yajl's habits.
final class YajlTokenizer: Tokenizer {
    /// yajl cannot go on after an error, so the handle is disposable.
    @exclusivity(unchecked) private var handle: YajlHandle?
    /// How far the handle has read, or -1 if that was in an earlier document.
    @exclusivity(unchecked) private var fedOffset: Int = -1
    /// No byte that yajl would wrongly accept lies between the current token and this offset.
    @exclusivity(unchecked) private var cleanOffset: Int = 0

    func record(from token: Token, upTo end: Int, into window: Window, nesting: inout Nesting) {
        let eventCount = window.events.count
        // yajl does not know NaN, would take `0x1` for 0, and would copy a long token more than once.
        if token.kind != .nonFiniteNumber, !token.isLoose, token.range.count <= Parser.maxSliceBytes {
            feed(from: token, upTo: end, into: window, nesting: &nesting)
        }
        guard window.events.count == eventCount else { return }
        handle = nil
        nesting.record(upTo: 1, into: window) { $0.record(token) }
    }

    func release(textBefore offset: Int) {
        if fedOffset < offset { handle = nil }
    }

    func forgetPlace() {
        handle = nil
    }

    func startAnotherDocument(isAfterCleanEnd: Bool) {
        // After any other end, the handle may hold the start of a token.
        if !isAfterCleanEnd { handle = nil }
        (fedOffset, cleanOffset) = (-1, 0)
    }

    /// Runs yajl through `token` and as far beyond it as it will go.
    private func feed(from token: Token, upTo end: Int, into window: Window, nesting: inout Nesting) {
        let tokenEnd = token.range.upperBound
        if fedOffset < 0 { fedOffset = token.range.lowerBound }
        if handle == nil || token.followsTrailingComma || tokenEnd - fedOffset > Parser.maxSliceBytes {
            handle = YajlHandle(inside: nesting)
            fedOffset = token.range.lowerBound
        }
        if cleanOffset <= tokenEnd {
            cleanOffset = tokenEnd + window.bytes(in: tokenEnd..<window.endOffset).firstRefusedByte
        }
        let sliceEnd = max(min(end, cleanOffset), fedOffset)
        nesting.record(upTo: sliceEnd - tokenEnd + 1, into: window) { recorder in
            let eventCount = recorder.eventCount
            parse(window.bytes(in: fedOffset..<sliceEnd), at: fedOffset, into: &recorder)
            // yajl holds a number back until it has seen the byte after it.
            if recorder.eventCount == eventCount { parse(Bytes(" "), at: sliceEnd, into: &recorder) }
        }
        fedOffset = sliceEnd
    }

    private func parse(_ bytes: Bytes, at offset: Int, into recorder: inout EventRecorder) {
        if handle?.parse(bytes, at: offset, into: &recorder) == false { handle = nil }
    }
}

extension Bytes {
    /// The index of the first vertical tab or form feed, which yajl takes for white space, or `count`.
    fileprivate var firstRefusedByte: Int {
        firstIndex(from: 0) {
            $0.matches(0x0B...0x0C)
        } byte: {
            0x0B...0x0C ~= $0
        }
    }
}
#endif
