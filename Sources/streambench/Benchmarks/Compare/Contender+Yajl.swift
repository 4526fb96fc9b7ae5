#if LINKS_YAJL
import CYajl
import Foundation

extension Contender {
    /// yajl with callbacks that do nothing: no decoder built on it can be faster on one core.
    static var yajlAlone: Contender {
        Contender(way: .yajlAlone) { input in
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
}

extension BenchInput {
    fileprivate func forEachChunk(_ body: (UnsafeRawBufferPointer) -> Void) throws {
        guard case .named(let path) = self else { return try data().withUnsafeBytes(body) }
        let file = try FileHandle(forReadingFrom: URL(fileURLWithPath: path))
        while let chunk = try file.read(upToCount: 64 << 10), !chunk.isEmpty { chunk.withUnsafeBytes(body) }
    }
}
#endif
