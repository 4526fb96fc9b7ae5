/// The tokenizer that needs no C library. It has no state of its own: the nesting says all there is to know.
struct BuiltInTokenizer: Tokenizer {
    func record(from token: Token, upTo end: Int, into window: Window, nesting: inout Nesting) {
        nesting.record(upTo: end - token.range.upperBound + 1, into: window) { recorder in
            recorder.record(token)
            // The scan has no way in between a key and its value, which comes here as the next token instead.
            guard token.kind != .key else { return }
            Self.scan(from: token.range.upperBound, upTo: end, into: &recorder)
        }
    }

    /// A function of its own, so that the scan has the registers to itself.
    @inline(never)
    private static func scan(from offset: Int, upTo end: Int, into recorder: inout EventRecorder) {
        var scan = PlainScan(recorder: recorder, from: offset, upTo: end)
        scan.run()
        recorder = scan.recorder
    }

    func release(textBefore offset: Int) {}
    func forgetPlace() {}
    func startAnotherDocument(isAfterCleanEnd: Bool) {}
}
