import Foundation
import StreamDecode

/// A file as a contender gets it: already in memory when it is timed, and by name when its memory is measured.
enum BenchInput {
    case loaded(Data)
    /// A path, or `-` for standard input.
    case named(String)

    var source: JSONSource {
        switch self {
        case .loaded(let data): .data(data)
        case .named(let path): .operand(path)
        }
    }

    func data() throws -> Data {
        switch self {
        case .loaded(let data): data
        case .named(let path): try Data(contentsOf: URL(fileURLWithPath: path))
        }
    }
}
