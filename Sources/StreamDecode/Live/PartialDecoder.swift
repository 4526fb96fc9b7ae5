#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Decodes one document that is still arriving, such as a language model's reply, and shows it at any point.
///
///     let reply = StreamDecoder().partial(Recipe.self)
///     try reply.feed(#"{"title":"Panc"#)
///     print(try reply.snapshot()?.title)  // Optional("Panc")
///
/// It holds the whole text, up to ``DecodingLimits/maxRecordBytes``.
public final class PartialDecoder<Model: Decodable> {
    private let lock: RecursiveLock = RecursiveLock()
    private let input: PushedInput = PushedInput()
    private let decoding: Result<LiveDecoding<Model>, any Error>
    private var calls: CallGuard = CallGuard()
    private var lastOpenPath: JSONPath?

    init(_ decoder: StreamDecoder) {
        self.decoding = Result { [input] in try LiveDecoding(decoder, input: input) }
    }

    /// Adds bytes, which may end anywhere.
    ///
    /// It throws a syntax error that they bring, and so do all later calls but ``snapshot()``.
    public func feed(_ chunk: some ContiguousBytes) throws {
        try exclusively { decoding in
            guard !input.isFinished else { throw JSONIOError(.finished, "A chunk was fed after finish().") }
            input.push(chunk)
            defer { input.dropChunk() }
            try read(into: decoding.document)
        }
    }

    /// Adds text.
    public func feed(_ text: some StringProtocol) throws {
        try feed(Array(text.utf8))
    }

    /// The model of what has arrived, or nil until there is enough for one.
    ///
    /// Each scalar in it is in the input, or is the start of an open string, or is a default. It throws if a value that has
    /// closed does not fit the model. Snapshots share such values, instances of classes too.
    ///
    /// Each repair is reported once, and `didFinishMapping` runs only for a value that is complete. Only alternative
    /// keys, lenient drops and a model's own logic can take back what an earlier snapshot has shown.
    ///
    /// Some things make a snapshot cost more as the document grows: holding the previous snapshot, a model's own loop
    /// over a container, a direct call of `init(from:)`, and a long unfinished element of a `Set`.
    public func snapshot() throws -> Model? {
        try exclusively { try $0.snapshot() }
    }

    /// The innermost value that has begun and not ended, or nil if there is none.
    public var openPath: JSONPath? { lock.withLock { lastOpenPath } }

    /// Ends the input, and returns or throws what `decode` would for the whole text. It shares nothing with the snapshots,
    /// and reports only the repairs that they have not.
    public func finish() throws -> Model {
        try exclusively { decoding in
            input.finish()
            try read(into: decoding.document)
            return try decoding.finish()
        }
    }

    private func read(into document: GrowingDocument) throws {
        defer { lastOpenPath = document.openPath }
        try document.readAvailable()
    }

    private func exclusively<Value>(_ body: (LiveDecoding<Model>) throws -> Value) throws -> Value {
        try lock.withLock {
            try calls.enter()
            defer { calls.leave() }
            return try body(decoding.get())
        }
    }
}

/// Calls from several threads take turns.
extension PartialDecoder: @unchecked Sendable where Model: Sendable {}
