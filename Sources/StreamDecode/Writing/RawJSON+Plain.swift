#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension RawJSON {
    /// The text if it is RFC 8259, and otherwise its tokens with nothing between them but what JSON needs.
    @inline(__always)
    func plainText(nonFinite: @autoclosure () -> JSONEncoder.NonConformingFloatEncodingStrategy) throws -> [UInt8] {
        isPlain ? text : try checkedText(nonFinite: nonFinite())
    }

    private func checkedText(nonFinite: JSONEncoder.NonConformingFloatEncodingStrategy) throws -> [UInt8] {
        let window = try parsed()
        var (plain, isUnchanged) = ([UInt8](), true)
        var previous: Event?
        for event in window.events.elements {
            if let previous {
                let needsComma = !previous.kind.isContainer && !event.kind.isEnd
                let separator: StaticString = previous.kind == .key ? ":" : needsComma ? "," : ""
                plain += Bytes(separator)
                isUnchanged =
                    isUnchanged
                    && window.bytes(in: previous.tokenEnd..<event.tokenStart).trimmed.equals(Bytes(separator))
            }
            let token = window.bytes(in: event.tokenStart..<event.tokenEnd)
            if event.kind == .nonFiniteNumber {
                let encoder = JSONEncoder()
                encoder.nonConformingFloatEncodingStrategy = nonFinite
                plain += try encoder.encode(NumberText(token).nonFiniteValue)
                isUnchanged = false
            } else {
                plain += token
            }
            previous = event
        }
        return isUnchanged ? text : plain
    }
}
