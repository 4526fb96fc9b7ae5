#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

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
