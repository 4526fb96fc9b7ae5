#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension StreamDecoder {
    /// Streams records from a file, a pipe or memory.
    ///
    /// `keeping` lists the paths of values around the records, for ``DecodedStream/kept(_:at:)``. For `lines` and
    /// `values` they start at each top-level value.
    public func stream<Element>(_ records: Records<Element>, from source: JSONSource, keeping: [JSONPath] = []) throws
        -> DecodedStream<Element>
    {
        DecodedStream(pump: try RecordPump(self, records.keeping(keeping), source: source))
    }

    /// Streams records from an async sequence of byte chunks, such as `Data` or `[UInt8]`.
    public func stream<Element, Source: AsyncSequence>(
        _ records: Records<Element>, from chunks: Source, keeping: [JSONPath] = []
    ) throws -> AsyncDecodedStream<Element> where Source.Element: ContiguousBytes {
        try AsyncDecodedStream(self, records.keeping(keeping), feed: ChunkFeed(chunks))
    }

    /// Streams records from an async sequence of single bytes, such as `URLSession.AsyncBytes`.
    public func stream<Element, Source: AsyncSequence>(
        _ records: Records<Element>, from bytes: Source, keeping: [JSONPath] = []
    ) throws -> AsyncDecodedStream<Element> where Source.Element == UInt8 {
        try AsyncDecodedStream(self, records.keeping(keeping), feed: ByteFeed(bytes))
    }

    /// Streams the same records, errors and repairs as `stream`, in the same order, but builds them on all cores.
    ///
    /// The models' initialisers, custom strategies and ``Records/map(_:)`` run on other threads and a little ahead of
    /// the stream. A model whose conformance is isolated to an actor is built on the caller's thread all the same.
    public func parallelStream<Element: Sendable>(_ records: Records<Element>, from source: JSONSource) throws
        -> DecodedStream<Element>
    {
        DecodedStream(pump: try ParallelPump(self, records, source: source))
    }

    /// A decoder for records from chunks that are handed to it, as by a `URLSession` delegate.
    public func push<Element>(_ records: Records<Element>, keeping: [JSONPath] = []) -> PushDecoder<Element> {
        PushDecoder(self, records.keeping(keeping))
    }
}
