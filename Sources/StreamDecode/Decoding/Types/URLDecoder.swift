#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Decodes a URL from its string, as `JSONDecoder` does.
final class URLDecoder: TypeDecoder<URL> {
    override func read(_ node: Node) throws -> URL {
        if case .url(let url) = node.standIn { return url }
        guard let url = URL(string: try node.string(for: URL.self)) else { throw node.corrupted("Invalid URL string.") }
        return url
    }
}
