#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Decodes records from chunks that are handed to it, as by a `URLSession` delegate.
///
/// It may be shared between threads; chunks must still be fed in order.
public final class PushDecoder<Element>: @unchecked Sendable {
    /// Guards the properties below, in place of the pump's own. It is recursive so that `onRepair` may ask for a kept value.
    private let lock: RecursiveLock = RecursiveLock()
    private let input: PushedInput = PushedInput()
    private let pump: Result<RecordPump<Element>, any Error>
    private var calls: CallGuard = CallGuard()

    init(_ decoder: StreamDecoder, _ records: Records<Element>) {
        let source = JSONSource { [input] in input }
        var records = records
        records.selection.holdsParentsWhole = true
        self.pump = Result { try RecordPump(decoder.withoutThreads, records, source: source) }
    }

    /// Adds a chunk, and returns the records that it completes.
    ///
    /// If it completes some records before a fault, they are returned and the next call throws. A call from one of this
    /// decoder's own callbacks throws a ``JSONIOError``, and changes nothing.
    public func feed(_ chunk: some ContiguousBytes) throws -> [Element] {
        var records: [Element] = []
        try exclusively { pump in
            guard !input.isFinished else {
                _ = try pump.produce()
                throw JSONIOError(.finished, "A chunk was fed after finish().")
            }
            input.push(chunk)
            defer { input.dropChunk() }
            do { try drain(pump, into: &records) } catch  where error is NeedsInput || !records.isEmpty {}
        }
        return records
    }

    /// Ends the input, and appends the records that this completes, such as a last line without a line break.
    ///
    /// It throws if the input was truncated, or if an error is still to be reported. The records that come before the
    /// fault have been appended by then.
    public func finish(into records: inout [Element]) throws {
        try exclusively { pump in
            input.finish()
            try drain(pump, into: &records)
        }
    }

    /// The value at one of the paths that were passed as `keeping:`; see ``DecodedStream/kept(_:at:)``.
    public func kept<Value: Decodable>(_ type: Value.Type, at path: JSONPath) throws -> Value? {
        try lock.withLock { try pump.get().kept(type, at: path) }
    }

    private func drain(_ pump: RecordPump<Element>, into records: inout [Element]) throws {
        while let record = try releasingTemporaries({ try pump.produce() }) { records.append(record) }
    }

    private func exclusively(_ body: (RecordPump<Element>) throws -> Void) throws {
        try lock.withLock {
            let pump = try pump.get()
            try calls.enter()
            defer {
                pump.releaseSession()
                calls.leave()
            }
            try body(pump)
        }
    }
}
