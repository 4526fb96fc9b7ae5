import Foundation
import StreamDecode

extension JSONSource {
    /// The file that an operand names, where `-` is standard input.
    static func operand(_ path: String) -> JSONSource {
        path == "-" ? .fileHandle(.standardInput) : .file(URL(fileURLWithPath: path))
    }
}

#if !FULL_FOUNDATION
// Without its trait the library takes no handles, but each has a path.
extension JSONSource {
    static func fileHandle(_ handle: FileHandle) -> JSONSource { .file(handle.url) }
}

extension JSONDestination {
    static func fileHandle(_ handle: FileHandle) -> JSONDestination { .file(handle.url) }
}

extension FileHandle {
    fileprivate var url: URL { URL(fileURLWithPath: "/dev/fd/\(fileDescriptor)") }
}
#endif

extension StreamDecoder {
    /// The decoder for a user's file. With `--lenient` it takes all that it can.
    init(_ arguments: Arguments, progress: ProgressBar?, repairs: RepairLog) throws {
        self = arguments.has("--lenient") ? .lenient : StreamDecoder()
        if arguments.has("--lenient") { syntax = [.trailingCommas, .comments, .nonFiniteNumbers] }
        if arguments.has("--surrounding-text") { syntax.insert(.surroundingText) }
        if arguments.has("--control-characters") { syntax.insert(.controlCharacters) }
        if arguments.has("--raise-limits") {
            (limits.maxRecordBytes, limits.maxTokenBytes, limits.maxDepth) = (1 << 30, 1 << 30, 2000)
        }
        allowsJSON5 = arguments.has("--json5")
        // Standard input may be a socket, as under ssh.
        decompression = .always
        parser = (try arguments.choice("--parser") ?? ParserName.builtIn).kind
        if let progress { onProgress = progress.update }
        onRepair = repairs.record
    }

    /// It takes the same text, and repairs and reports nothing.
    var withoutRepairs: StreamDecoder {
        var strict = StreamDecoder()
        (strict.parser, strict.syntax, strict.allowsJSON5, strict.limits) = (parser, syntax, allowsJSON5, limits)
        strict.decompression = decompression
        return strict
    }

    /// Whether the source starts with this many lines of JSON. A long first line is taken for a whole document.
    func findsLines(_ count: Int, in source: JSONSource) -> Bool {
        var strict = withoutRepairs
        strict.limits.maxRecordBytes = 16 << 20
        let lines = try? strict.lines(RawJSON.self, from: source)
        return lines?.results.prefix(count).count { (try? $0.get()) != nil } == count
    }
}

extension DecodedStream {
    /// Decodes every record and keeps none.
    func count() throws -> Int {
        var count = 0
        while try next() != nil { count += 1 }
        return count
    }
}

extension JSONPath.Component {
    var isWildcard: Bool { self == .anyElement || self == .anyMember }
}

extension JSONPath {
    var hasWildcard: Bool { components.contains(where: \.isWildcard) }
}

extension JSONEvent {
    /// 1 for the start of a container, and -1 for its end.
    var depthChange: Int {
        switch self {
        case .startObject, .startArray: 1
        case .endObject, .endArray: -1
        default: 0
        }
    }
}
