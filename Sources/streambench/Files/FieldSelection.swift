import Foundation
import StreamDecode

/// The values that `--fields` picks from a record, as they are written.
struct FieldSelection: Decodable {
    /// The key of `userInfo` that holds the paths.
    static let pathsKey: CodingUserInfoKey? = CodingUserInfoKey(rawValue: "streambench.fields")

    /// One for each path, or nil where the record lacks it.
    let values: [RawJSON?]

    init(from decoder: any Decoder) throws {
        let paths = Self.pathsKey.flatMap { decoder.userInfo[$0] } as? [JSONPath] ?? []
        self.values = try paths.map { try Self.value(at: $0.components[...], in: decoder) }
    }

    /// The paths in a list such as `a,b.c`. A comma in quotes belongs to its key.
    static func paths(in list: String) throws -> [(name: String, path: JSONPath)] {
        var (paths, pending) = ([(name: String, path: JSONPath)](), "")
        for piece in list.split(separator: ",", omittingEmptySubsequences: false) {
            pending += pending.isEmpty ? String(piece) : "," + piece
            guard let path = try? JSONPath(parsing: pending) else { continue }
            guard !path.components.isEmpty, !path.hasWildcard else {
                throw UsageError("--fields takes paths without wildcards, such as name,address.city.")
            }
            let isOneKey = path.components.count == 1
            let name = if isOneKey, case .key(let key) = path.components[0] { key } else { pending }
            if !paths.contains(where: { $0.path == path }) { paths.append((name, path)) }
            pending = ""
        }
        if !pending.isEmpty { _ = try JSONPath(parsing: pending) }
        return paths
    }

    private static func value(at path: ArraySlice<JSONPath.Component>, in decoder: any Decoder) throws -> RawJSON? {
        do {
            switch path.first {
            case .key(let key):
                let object = try decoder.container(keyedBy: DynamicKey.self)
                guard object.contains(DynamicKey(key)) else { return nil }
                return try value(at: path.dropFirst(), in: object.superDecoder(forKey: DynamicKey(key)))
            case .index(let index):
                var array = try decoder.unkeyedContainer()
                while array.currentIndex < index { _ = try array.superDecoder() }
                return try value(at: path.dropFirst(), in: array.superDecoder())
            default: return try RawJSON(from: decoder)
            }
        } catch DecodingError.typeMismatch, DecodingError.valueNotFound {
            return nil
        }
    }
}
