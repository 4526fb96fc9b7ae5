#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension StreamDecoder {
    /// A decoder for one document that is still arriving.
    public func partial<Model: Decodable>(_ type: Model.Type) -> PartialDecoder<Model> {
        PartialDecoder(self)
    }

    /// A ``PartialDecoder/snapshot()`` for each piece of text that adds to the document, and at last the finished model.
    public func snapshots<Model: Decodable, Source: AsyncSequence>(_ type: Model.Type, from deltas: Source) throws
        -> AsyncDecodedStream<Model> where Source.Element: StringProtocol
    {
        try snapshots(from: ChunkFeed(deltas) { $1.push(Array($0.utf8)) })
    }

    /// Like the `snapshots` above, for chunks of bytes, such as `Data` or `[UInt8]`.
    public func snapshots<Model: Decodable, Source: AsyncSequence>(_ type: Model.Type, from chunks: Source) throws
        -> AsyncDecodedStream<Model> where Source.Element: ContiguousBytes
    {
        try snapshots(from: ChunkFeed(chunks))
    }

    /// Like the `snapshots` above, for single bytes, such as `URLSession.AsyncBytes`.
    public func snapshots<Model: Decodable, Source: AsyncSequence>(_ type: Model.Type, from bytes: Source) throws
        -> AsyncDecodedStream<Model> where Source.Element == UInt8
    {
        try snapshots(from: ChunkFeed(bytes) { $1.push(CollectionOfOne($0)) })
    }

    private func snapshots<Model: Decodable>(from feed: AsyncFeed) throws -> AsyncDecodedStream<Model> {
        AsyncDecodedStream(pump: try SnapshotPump(self, input: feed.input), feed: feed)
    }
}
