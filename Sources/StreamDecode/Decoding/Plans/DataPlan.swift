import Foundation

/// Decodes bytes by the data strategy.
final class DataPlan: Plan<Data> {
    override func emptyValue(blank: () -> Node) -> Data? { Data() }

    override func read(_ node: Node) throws -> Data {
        guard node.kind != .null else { throw node.mismatch(Data.self, wanted: name) }
        if let container = try node.foreignContainer() { return try container.decode(Data.self) }
        switch node.session.rules.dataStrategy {
        case .deferredToData: return try Data(from: node)
        case .custom(let decode): return try decode(node)
        default:
            guard let data = Data(base64Encoded: try node.string(for: Data.self)) else {
                throw node.corrupted("Encountered Data is not valid Base64.")
            }
            return data
        }
    }
}
