import Foundation
import StreamDecode

/// One way to get through a file.
struct Contender {
    let way: Way
    /// Nil for a contender that is not StreamDecode.
    var parser: ParserName?
    /// The work that is measured.
    let run: (BenchInput) throws -> Any
    /// The models that it builds, as bytes to compare. Nil for a contender that builds none.
    var fingerprint: ((BenchInput) throws -> Data)?

    /// A contender that returns the whole model.
    static func whole<Model: Encodable>(
        _ way: Way, _ parser: ParserName? = nil, _ decode: @escaping (BenchInput) throws -> Model
    ) -> Contender {
        Contender(way: way, parser: parser, run: decode) { try canonical(decode($0)) }
    }

    /// A contender that builds every record and keeps none.
    static func streaming<Model: Encodable>(
        _ way: Way, _ parser: ParserName, _ open: @escaping (JSONSource) throws -> DecodedStream<Model>
    ) -> Contender {
        Contender(
            way: way, parser: parser, run: { try open($0.source).count() },
            fingerprint: { try canonical(open($0.source).collect()) })
    }

    static var serialization: Contender {
        Contender(way: .serialization) {
            try JSONSerialization.jsonObject(with: $0.data(), options: .fragmentsAllowed)
        }
    }

    var title: String { way.title + (parser == .builtIn ? ", built-in" : "") }

    /// Doubles are written with the digits that read back exactly, so equal bytes mean equal bits.
    private static func canonical(_ model: some Encodable) throws -> Data {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        // As a `Mappable` writes them.
        encoder.dateEncodingStrategy = .automatic
        return try encoder.encode(model)
    }
}
