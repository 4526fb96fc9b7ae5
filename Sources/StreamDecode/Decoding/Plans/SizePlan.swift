import Foundation

/// Decodes a `CGSize`, which the conversions also read from text such as `"320x480"`.
final class SizePlan: ModelPlan<CGSize> {
    override func converted(_ node: Node) -> CGSize? {
        guard let size = node.token.size else { return nil }
        node.report(.converted, expected: name, action: "converted")
        return size
    }

    override func emptyValue(blank: () -> Node) -> CGSize? { .zero }
}
