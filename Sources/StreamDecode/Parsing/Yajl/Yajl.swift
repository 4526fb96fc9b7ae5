internal import CYajl

/// The yajl parser, wired to an `EventRecorder`. No other file knows yajl's interface.
///
/// yajl cannot go on after an error, so the handle is disposable: a new one is brought to the same place in the
/// grammar by reading the opening brackets of the containers that are open.
///
/// Invariants: `context` and `callbacks` do not move while a handle exists. The recorder's pointers into a window are
/// used only inside `recording`.
final class Yajl {
    private let context: UnsafeMutablePointer<CallbackContext> = .allocate(capacity: 1)
    private let callbacks: UnsafeMutablePointer<yajl_callbacks> = .allocate(capacity: 1)
    private let allowsComments: Bool
    @exclusivity(unchecked) private var frames: GrowingBuffer<EventRecorder.Frame> = GrowingBuffer(capacity: 32)

    init(maxDepth: Int, maxRootValues: Int, allowsComments: Bool) {
        self.allowsComments = allowsComments
        frames.start.initialize(to: EventRecorder.Frame())
        // The window's pointers are placeholders until `recording` sets them.
        let unset = UnsafeMutableRawPointer(context)
        let events = unset.assumingMemoryBound(to: Event.self)
        let recorder = EventRecorder(
            root: frames.start, top: frames.start, first: events, next: events,
            text: unset.assumingMemoryBound(to: UInt8.self), maxDepth: maxDepth, maxRootValues: maxRootValues)
        context.initialize(to: CallbackContext(recorder: recorder))
    }

    /// A stopped copy of `other`, in memory of its own.
    convenience init(continuing other: Yajl) {
        let recorder = other.recorder
        self.init(
            maxDepth: recorder.maxDepth, maxRootValues: recorder.maxRootValues, allowsComments: other.allowsComments)
        frames.append(contentsOf: UnsafeBufferPointer(start: recorder.root, count: recorder.depth + 1))
        self.recorder = recorder
        self.recorder.root = frames.start
        self.recorder.top = frames.start + recorder.depth
    }

    deinit {
        stop()
        context.deallocate()
        callbacks.deallocate()
    }

    var recorder: EventRecorder {
        _read { yield context.pointee.recorder }
        _modify { yield &context.pointee.recorder }
    }

    var isRunning: Bool { context.pointee.handle != nil }

    func stop() {
        if let handle = context.pointee.handle { yajl_free(handle) }
        context.pointee.handle = nil
    }

    /// Starts a handle that expects what may come next in the innermost container, separator aside.
    func start() {
        // yajl reads the table at each token, so an empty one keeps the brackets below from being recorded.
        callbacks.initialize(to: yajl_callbacks())
        defer { callbacks.pointee = CallbackContext.callbacks }
        guard let handle = yajl_alloc(callbacks, nil, context) else { return }
        context.pointee.handle = handle
        // The recorder counts root values, and strings are validated when they are read.
        cyajl_enable(handle, yajl_allow_multiple_values)
        cyajl_enable(handle, yajl_dont_validate_strings)
        if allowsComments { cyajl_enable(handle, yajl_allow_comments) }
        for level in stride(from: 1, through: recorder.depth, by: 1) {
            let frame = frames.start[level]
            let awaitsValue = level < recorder.depth || frame.children % 2 == 1
            let opening: StaticString = !frame.isObject ? "[" : awaitsValue ? #"{"":"# : "{"
            yajl_parse(handle, opening.utf8Start, opening.utf8CodeUnitCount)
        }
    }

    /// Lets `body` record up to `eventCount` events into `window`.
    @inline(__always)
    func recording(upTo eventCount: Int, into window: Window, _ body: () -> Void) {
        let depth = recorder.depth
        frames.count = depth + 1
        frames.reserve(min(eventCount, recorder.maxDepth - depth))
        window.events.reserve(eventCount)
        recorder.root = frames.start
        recorder.top = frames.start + depth
        recorder.first = window.events.start
        recorder.next = window.events.end
        recorder.firstEventNumber = window.firstEventNumber
        recorder.text = UnsafePointer(window.text.start)
        recorder.textOffset = window.origin.offset
        recorder.textCount = window.text.count
        body()
        window.events.count = recorder.next - recorder.first
    }

    /// Parses `bytes`, which stand at `offset` in the document. Call it inside `recording`. An error stops the handle.
    func parse(_ bytes: Bytes, at offset: Int) {
        guard let handle = context.pointee.handle, !bytes.isEmpty else { return }
        context.pointee.chunkOffset = offset
        if yajl_parse(handle, bytes.baseAddress, bytes.count) != yajl_status_ok { stop() }
    }
}

/// What the callbacks see. It finds each token in the window, so that no text is copied.
private struct CallbackContext {
    var recorder: EventRecorder
    var handle: yajl_handle?
    var chunkOffset: Int = 0

    /// Numbers come as text: yajl's own conversions depend on the locale and refuse `Int64.min`.
    static var callbacks: yajl_callbacks {
        yajl_callbacks(
            yajl_null: { CallbackContext.at($0).pointee.literal(.null, length: 4) },
            yajl_boolean: { CallbackContext.at($0).pointee.literal($1 != 0 ? .true : .false, length: $1 != 0 ? 4 : 5) },
            yajl_integer: nil,
            yajl_double: nil,
            yajl_number: { CallbackContext.at($0).pointee.number($1, length: $2) },
            yajl_string: { CallbackContext.at($0).pointee.string($1, length: $2) },
            yajl_start_map: { CallbackContext.at($0).pointee.opening(.object) },
            yajl_map_key: { CallbackContext.at($0).pointee.key($1, length: $2) },
            yajl_end_map: { CallbackContext.at($0).pointee.end(.objectEnd) },
            yajl_start_array: { CallbackContext.at($0).pointee.opening(.array) },
            yajl_end_array: { CallbackContext.at($0).pointee.end(.arrayEnd) })
    }

    @inline(__always)
    private static func at(_ pointer: UnsafeMutableRawPointer?) -> UnsafeMutablePointer<CallbackContext> {
        pointer.unsafelyUnwrapped.assumingMemoryBound(to: CallbackContext.self)
    }

    private var tokenEnd: Int { chunkOffset &+ yajl_get_bytes_consumed(handle) }

    /// Nil when yajl hands over its own copy, as it does for a token with escapes or one split between chunks.
    @inline(__always)
    private func offset(of token: UnsafeRawPointer?) -> Int? {
        let index = UInt(bitPattern: token) &- UInt(bitPattern: recorder.text)
        return index < UInt(bitPattern: recorder.textCount) ? recorder.textOffset &+ Int(bitPattern: index) : nil
    }

    /// The text of the string that just ended, as written. Every quote inside it follows a backslash.
    @inline(never)
    private func writtenString() -> Range<Int> {
        let end = tokenEnd - 1 - recorder.textOffset
        var quote = end - 1
        while quote > 0, recorder.text[quote] != 0x22 || recorder.text[quote - 1] == 0x5C { quote -= 1 }
        return recorder.textOffset + quote + 1..<recorder.textOffset + end
    }

    @inline(__always)
    private mutating func literal(_ kind: Event.Kind, length: Int) -> Int32 {
        recorder.recordBare(kind, offset: tokenEnd &- length, length: length) ? 1 : 0
    }

    @inline(__always)
    private mutating func number(_ token: UnsafeRawPointer?, length: Int) -> Int32 {
        recorder.recordBare(.number, offset: offset(of: token) ?? tokenEnd &- length, length: length) ? 1 : 0
    }

    @inline(__always)
    private mutating func string(_ token: UnsafeRawPointer?, length: Int) -> Int32 {
        guard let offset = offset(of: token) else { return copiedText(length: length, isKey: false) }
        return recorder.recordString(offset: offset, length: length, hasEscapes: false) ? 1 : 0
    }

    @inline(__always)
    private mutating func key(_ token: UnsafeRawPointer?, length: Int) -> Int32 {
        guard let offset = offset(of: token) else { return copiedText(length: length, isKey: true) }
        recorder.recordKey(offset: offset, length: length, hasEscapes: false)
        return 1
    }

    /// yajl garbles broken surrogates, so its copy is ignored. Escapes show in that the copy is shorter.
    @inline(never)
    private mutating func copiedText(length: Int, isKey: Bool) -> Int32 {
        let written = writtenString()
        let hasEscapes = written.count != length
        guard isKey else {
            return recorder.recordString(offset: written.lowerBound, length: written.count, hasEscapes: hasEscapes)
                ? 1 : 0
        }
        recorder.recordKey(offset: written.lowerBound, length: written.count, hasEscapes: hasEscapes)
        return 1
    }

    @inline(__always)
    private mutating func opening(_ kind: Event.Kind) -> Int32 {
        recorder.recordOpening(kind, offset: tokenEnd &- 1) ? 1 : 0
    }

    @inline(__always)
    private mutating func end(_ kind: Event.Kind) -> Int32 {
        recorder.recordEnd(kind, offset: tokenEnd &- 1)
        return 1
    }
}
