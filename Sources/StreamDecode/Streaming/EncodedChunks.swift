#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Records as chunks of JSON, from ``StreamEncoder/chunks(of:format:minimumBytes:)``.
///
/// A chunk ends where a record does. The records before an error are handed over before it is thrown, and an array is
/// then left open. Cancelling the task throws `CancellationError`. After an error every call throws it again.
public struct EncodedChunks<Records: AsyncSequence>: AsyncSequence where Records.Element: Encodable {
    /// The iterator of ``EncodedChunks``.
    public struct AsyncIterator: AsyncIteratorProtocol {
        /// Nil after the end or an error.
        fileprivate var records: Records.AsyncIterator?
        fileprivate let text: RecordText
        fileprivate let minimumBytes: Int
        fileprivate var failure: (any Error)?

        /// The next chunk, or nil after the last.
        public mutating func next(isolation actor: isolated (any Actor)?) async throws -> Data? {
            do {
                while records != nil, text.bytes.count < minimumBytes {
                    try Task.checkCancellation()
                    if let record = try await records?.next(on: actor) {
                        try text.append(record)
                    } else {
                        // Many sequences end quietly when they are cancelled, which must not look like a whole document.
                        try Task.checkCancellation()
                        try text.finish()
                        records = nil
                    }
                }
            } catch {
                (records, failure) = (nil, error)
            }
            defer { text.removeAll() }
            if !text.bytes.isEmpty { return Data(copying: text.bytes) }
            if let failure { throw failure }
            return nil
        }

        /// The next chunk, or nil after the last.
        nonisolated(nonsending) public mutating func next() async throws -> Data? {
            try await next(isolation: #isolation)
        }
    }

    let records: Records
    let rules: EncodingRules
    let format: RecordWriter.Format
    let minimumBytes: Int

    /// An iterator, which makes one of the records'.
    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(
            records: records.makeAsyncIterator(), text: RecordText(format: format, rules: rules),
            minimumBytes: Swift.max(minimumBytes, 1))
    }
}

extension EncodedChunks: Sendable where Records: Sendable {}
