#if LINKS_YAJL
internal import CYajl
#if canImport(Darwin)
import Darwin
#elseif canImport(Musl)
import Musl
#else
import Glibc
#endif

/// A running yajl parser, wired to an `EventRecorder`. No other file knows yajl's interface.
///
/// Invariants: `context` and `callbacks` do not move while the handle lives. `context` is initialised only during
/// `parse`, and the callbacks are called only then.
final class YajlHandle {
    private let handle: yajl_handle?
    private let context: UnsafeMutablePointer<CallbackContext> = allocateOne()
    private let callbacks: UnsafeMutablePointer<yajl_callbacks> = allocateOne()

    /// `allocate` goes through `posix_memalign`, which a small document feels.
    private static func allocateOne<Value>() -> UnsafeMutablePointer<Value> {
        guard let memory = malloc(MemoryLayout<Value>.stride) else { fatalError("Out of memory.") }
        return memory.bindMemory(to: Value.self, capacity: 1)
    }

    /// Starts a handle that expects what may come next in the innermost container, separator aside. It is brought
    /// there by reading the opening brackets of the containers that are open.
    init(inside nesting: borrowing Nesting) {
        // yajl reads the table at each token, so an empty one keeps the brackets below from being recorded.
        callbacks.initialize(to: yajl_callbacks())
        self.handle = yajl_alloc(callbacks, nil, context)
        guard let handle else { return }
        // The recorder counts top-level values, and strings are validated when they are read.
        cyajl_enable(handle, yajl_allow_multiple_values)
        cyajl_enable(handle, yajl_dont_validate_strings)
        for level in stride(from: 1, through: nesting.depth, by: 1) {
            let frame = nesting[level]
            let awaitsValue = frame.isAfterKey || level < nesting.depth
            let opening: StaticString = !frame.isObject ? "[" : awaitsValue ? #"{"":"# : "{"
            yajl_parse(handle, opening.utf8Start, opening.utf8CodeUnitCount)
        }
        callbacks.pointee = CallbackContext.callbacks
    }

    deinit {
        if let handle { yajl_free(handle) }
        free(context)
        free(callbacks)
    }

    /// Parses `bytes`, which stand at `offset` in the document. Returns false if the handle cannot go on.
    func parse(_ bytes: Bytes, at offset: Int, into recorder: inout EventRecorder) -> Bool {
        guard let handle else { return false }
        guard !bytes.isEmpty else { return true }
        context.initialize(to: CallbackContext(recorder: recorder, handle: handle, chunkOffset: offset))
        defer { recorder = context.move().recorder }
        return yajl_parse(handle, bytes.start.assumingMemoryBound(to: UInt8.self), bytes.count) == yajl_status_ok
    }
}

/// What the callbacks see. It finds each token in the window, so that no text is copied.
private struct CallbackContext {
    var recorder: EventRecorder
    let handle: yajl_handle
    let chunkOffset: Int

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
        let index = UInt(bitPattern: token) &- UInt(bitPattern: recorder.text.bytes.start)
        return index < UInt(bitPattern: recorder.text.count) ? recorder.textOffset &+ Int(bitPattern: index) : nil
    }

    /// The text of the string that just ended, as written. Every quote inside it follows a backslash.
    @inline(never)
    private func writtenString() -> Range<Int> {
        let end = tokenEnd - 1 - recorder.textOffset
        let text = recorder.text.bytes
        var quote = end - 1
        repeat {
            while quote >= ByteVector.count, text.vector(at: quote + 1 - ByteVector.count).matches(0x22).isEmpty {
                quote -= ByteVector.count
            }
            while quote > 0, text[quote] != 0x22 { quote -= 1 }
            guard quote > 0, text[quote - 1] == 0x5C else { break }
            quote -= 1
        } while true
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
#endif
