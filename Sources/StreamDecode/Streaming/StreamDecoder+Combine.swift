#if canImport(Combine)
import Combine
import Foundation

extension StreamDecoder: TopLevelDecoder {
    /// What a publisher's `decode(type:decoder:)` takes.
    public typealias Input = Data
}
#endif
