#if FULL_FOUNDATION
import Foundation

#if canImport(CoreGraphics)
import CoreGraphics
#endif

/// Decodes a `CGSize`, which the conversions also read from text such as `"320x480"`.
final class SizeDecoder: ModelDecoder<CGSize> {
    override func converted(_ node: Node) -> CGSize? {
        guard let size = node.token.size else { return nil }
        node.report(.converted, expected: name, action: "converted")
        return size
    }

    override var isMadeOfOthers: Bool { false }
    override func emptyValue(blank: () -> Node) -> CGSize? { .zero }
}

extension ScalarToken {
    /// A size written as `"320x480"` or `"320,480"`.
    fileprivate var size: CGSize? {
        guard kind == .string else { return nil }
        return text.withUnescapedBytes { bytes in
            let sides = bytes.split(maxSplits: 2, omittingEmptySubsequences: false) { "xX,".utf8.contains($0) }
                .map { NumberText(validating: bytes.slice($0.indices)).flatMap(CGFloat.nearest) }
            guard sides.count == 2, let width = sides[0], let height = sides[1] else { return nil }
            return CGSize(width: width, height: height)
        }
    }
}
#endif
