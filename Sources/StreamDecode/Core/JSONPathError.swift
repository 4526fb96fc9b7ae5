#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A path that is malformed, or that the call it was given to cannot use.
public struct JSONPathError: LocalizedError, Hashable, CustomStringConvertible {
    /// The path as it was written.
    public let path: String
    let reason: String

    /// What is wrong with the path.
    public var description: String { "Cannot use the path \(path.quotedAsJSON): \(reason)" }

    /// The same text as ``description``.
    public var errorDescription: String? { description }
}
