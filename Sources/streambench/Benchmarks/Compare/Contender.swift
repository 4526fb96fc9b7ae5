import CYajl
import Foundation
import StreamDecode

/// One way to get through a file.
struct Contender {
    static let referenceName: String = "JSONDecoder"
    static let floorName: String = "yajl alone"

    let name: String
    /// The work that is measured.
    let run: (BenchInput) throws -> Any
    /// The models that it builds, as bytes to compare. Nil for a contender that builds none.
    var fingerprint: ((BenchInput) throws -> Data)?

    /// A contender that returns the whole model.
    static func whole<Model: Encodable>(_ name: String, _ decode: @escaping (BenchInput) throws -> Model) -> Contender {
        Contender(name: name, run: decode) { try canonical(decode($0)) }
    }

    /// A contender that builds every record and keeps none.
    static func streaming<Model: Encodable>(
        _ name: String, _ open: @escaping (JSONSource) throws -> DecodedStream<Model>
    ) -> Contender {
        Contender(
            name: name, run: { try open($0.source).count() }, fingerprint: { try canonical(open($0.source).collect()) })
    }

    static var serialization: Contender {
        Contender(name: "JSONSerialization") {
            try JSONSerialization.jsonObject(with: $0.data(), options: .fragmentsAllowed)
        }
    }

    /// The parser with callbacks that do nothing: no decoder built on it can be faster on one core.
    static var yajlAlone: Contender {
        Contender(name: floorName) { input in
            var callbacks = yajl_callbacks(
                yajl_null: { _ in 1 }, yajl_boolean: { _, _ in 1 }, yajl_integer: nil, yajl_double: nil,
                yajl_number: { _, _, _ in 1 }, yajl_string: { _, _, _ in 1 }, yajl_start_map: { _ in 1 },
                yajl_map_key: { _, _, _ in 1 }, yajl_end_map: { _ in 1 }, yajl_start_array: { _ in 1 },
                yajl_end_array: { _ in 1 })
            return try withUnsafePointer(to: &callbacks) { callbacks in
                let handle = yajl_alloc(callbacks, nil, nil)
                defer { yajl_free(handle) }
                cyajl_enable(handle, yajl_dont_validate_strings)
                cyajl_enable(handle, yajl_allow_multiple_values)
                try input.forEachChunk { _ = yajl_parse(handle, $0.baseAddress, $0.count) }
                guard yajl_complete_parse(handle) == yajl_status_ok else { throw RunError("yajl refuses the file.") }
                return ()
            }
        }
    }

    /// Doubles are written with the digits that read back exactly, so equal bytes mean equal bits.
    private static func canonical(_ model: some Encodable) throws -> Data {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        return try encoder.encode(model)
    }
}
