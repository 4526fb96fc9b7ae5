#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

#if canImport(CoreGraphics)
import CoreGraphics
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

/// Decodes a URL from its string, as `JSONDecoder` does.
final class URLDecoder: TypeDecoder<URL> {
    override func read(_ node: Node) throws -> URL {
        if case .url(let url) = node.standIn { return url }
        guard let url = URL(string: try node.string(for: URL.self)) else { throw node.corrupted("Invalid URL string.") }
        return url
    }
}

/// Reads a UUID's digits itself, since Foundation scans them with `sscanf`. All else is left to the type.
final class UUIDDecoder: ModelDecoder<UUID> {
    override func read(_ node: Node) throws -> UUID {
        guard node.kind == .string, let uuid = UUID(hexDigits: node.token.bytes) else { return try super.read(node) }
        return uuid
    }
}

extension UUID {
    /// Returns nil unless the text is 32 digits in groups of 8, 4, 4, 4 and 12.
    fileprivate init?(hexDigits text: Bytes) {
        let dash = UInt8(ascii: "-")
        guard text.count == 36, text[8] == dash, text[13] == dash, text[18] == dash, text[23] == dash else {
            return nil
        }
        var isValid = true
        func byte(_ index: Int) -> UInt8 {
            let (high, low) = (text[index].hexDigitValue ?? 16, text[index + 1].hexDigitValue ?? 16)
            isValid = isValid && high | low < 16
            return high &<< 4 | low
        }
        self.init(
            uuid: (
                byte(0), byte(2), byte(4), byte(6), byte(9), byte(11), byte(14), byte(16),
                byte(19), byte(21), byte(24), byte(26), byte(28), byte(30), byte(32), byte(34)
            ))
        guard isValid else { return nil }
    }
}

#if FULL_FOUNDATION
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
