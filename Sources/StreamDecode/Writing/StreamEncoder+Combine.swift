#if canImport(Combine)
import Combine
import Foundation

extension StreamEncoder: TopLevelEncoder {
    /// What a publisher's `encode(encoder:)` gives.
    public typealias Output = Data
}
#endif
