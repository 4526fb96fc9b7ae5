#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Decodes records from chunks that are handed to it, as by a `URLSession` delegate.
///
/// It may be shared between threads; chunks must still be fed in order.
public final class PushDecoder<Element>: @unchecked Sendable {
    /// Guards the properties below. It is recursive so that `onRepair` may ask for a kept value.
    private let lock: RecursiveLock = RecursiveLock()
    private let input: PushedInput = PushedInput()
    private let pump: Result<RecordPump<Element>, any Error>
    private var calls: CallGuard = CallGuard()

    fileprivate init(_ decoder: StreamDecoder, _ request: StreamRequest<Element>) {
        self.pump = Result { [input] in try RecordPump(decoder.withoutThreads, request, source: JSONSource { input })
        }
    }

    /// Adds a chunk, and returns the records that it completes.
    ///
    /// If it completes some records before a fault, they are returned and the next call throws. A call from one of this
    /// decoder's own callbacks throws a ``JSONIOError``, and changes nothing.
    public func feed(_ chunk: some ContiguousBytes) throws -> [Element] {
        try exclusively {
            guard !input.isFinished else {
                _ = try pump.get().next()
                throw JSONIOError(.finished, "A chunk was fed after finish().")
            }
            input.push(chunk)
            defer { input.dropChunk() }
            var records: [Element] = []
            do {
                while let record = try pump.get().next() { records.append(record) }
            } catch  where error is NeedsInput || !records.isEmpty {}
            return records
        }
    }

    /// Ends the input, and returns the record that this completes, such as a last line without a line break.
    ///
    /// It throws if the input was truncated, or if an error is still to be reported.
    public func finish() throws -> [Element] {
        try exclusively {
            input.finish()
            return try DecodedStream(pump: pump.get()).collect()
        }
    }

    /// The value at one of the paths that were passed as `keeping:`; see ``DecodedStream/kept(_:at:)``.
    public func kept<Value: Decodable>(_ type: Value.Type, at path: JSONPath) throws -> Value? {
        try lock.withLock { try pump.get().kept(type, at: path) }
    }

    private func exclusively(_ body: () throws -> [Element]) throws -> [Element] {
        try lock.withLock {
            try calls.enter()
            defer {
                if case .success(let pump) = pump { pump.releaseSession() }
                calls.leave()
            }
            return try body()
        }
    }
}

extension StreamDecoder {
    /// A push decoder for the elements of the array at `path`.
    public func pushElements<T: Decodable>(_ type: T.Type, at path: JSONPath = .root, keeping: [JSONPath] = [])
        -> PushDecoder<T>
    {
        PushDecoder(self, .elements(at: path, keeping: keeping))
    }

    /// A push decoder for the members of the object at `path`.
    public func pushEntries<T: Decodable>(_ type: T.Type, at path: JSONPath = .root, keeping: [JSONPath] = [])
        -> PushDecoder<Entry<T>>
    {
        PushDecoder(self, .entries(at: path, keeping: keeping))
    }

    /// A push decoder for each value that `path` matches.
    public func pushMatches<T: Decodable>(_ type: T.Type, at path: JSONPath, keeping: [JSONPath] = []) -> PushDecoder<T>
    {
        PushDecoder(self, .matches(at: path, keeping: keeping))
    }

    /// A push decoder for each value that `path` matches in each line of JSON Lines.
    public func pushLines<T: Decodable>(_ type: T.Type, at path: JSONPath) -> PushDecoder<T> {
        PushDecoder(self, .topLevel(.lines, at: path))
    }

    /// A push decoder for JSON Lines.
    public func pushLines<T: Decodable>(_ type: T.Type) -> PushDecoder<T> {
        PushDecoder(self, .topLevel(.lines))
    }
}
