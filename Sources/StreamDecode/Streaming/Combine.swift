#if canImport(Combine)
import Combine
import Foundation

extension StreamDecoder: TopLevelDecoder {
    /// What a publisher's `decode(type:decoder:)` takes.
    public typealias Input = Data
}

extension StreamEncoder: TopLevelEncoder {
    /// What a publisher's `encode(encoder:)` gives.
    public typealias Output = Data
}
#endif
