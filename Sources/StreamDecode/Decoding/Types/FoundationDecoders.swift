#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Decodes bytes by the data strategy.
final class DataDecoder: TypeDecoder<Data> {
    override func emptyValue(blank: () -> Node) -> Data? { Data() }

    override func read(_ node: Node) throws -> Data {
        guard node.kind != .null else { throw node.mismatch(Data.self, wanted: name) }
        if case .data(let data) = node.standIn { return data }
        if let container = try node.foreignContainer() {
            do { return try container.decode(Data.self) } catch { return try converted(node, or: error) }
        }
        switch node.session.rules.dataStrategy {
        case .deferredToData: return try Data(from: node)
        case .custom(let decode): return try decode(node)
        default:
            return try Data(base64Encoded: try node.string(for: Data.self))
                ?? converted(node, or: node.corrupted("Encountered Data is not valid Base64."))
        }
    }

    private func converted(_ node: Node, or error: @autoclosure () -> any Error) throws -> Data {
        guard node.leniency.contains(.converts), let data = String.exact(node.token).flatMap(Data.init(looseBase64:))
        else {
            throw error()
        }
        node.report(.converted, expected: name, action: "converted")
        return data
    }
}

extension Data {
    /// Reads Base64 that is URL-safe, unpadded or broken into lines. Most words are such Base64 too, so it must be
    /// just what an encoder would write.
    fileprivate init?(looseBase64 text: String) {
        var digits = text.utf8.filter { $0 != 0x0A && $0 != 0x0D }
        if !digits.contains(where: "+/".utf8.contains) {
            digits = digits.map { $0 == UInt8(ascii: "-") ? UInt8(ascii: "+") : $0 == UInt8(ascii: "_") ? 0x2F : $0 }
        }
        if digits.last != UInt8(ascii: "=") { digits += repeatElement(UInt8(ascii: "="), count: -digits.count & 3) }
        self.init(base64Encoded: Data(digits))
        guard !isEmpty, base64EncodedData().elementsEqual(digits) else { return nil }
    }
}
