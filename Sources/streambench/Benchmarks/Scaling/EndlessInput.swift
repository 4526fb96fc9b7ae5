import Foundation
import StreamDecode

/// Input that goes on until one of the default limits stops it.
enum EndlessInput: String, CaseIterable {
    case nesting, string, number, line, record, brackets, partial

    static let group: String = "endless"
    static let addressSpace: Int = 1 << 30

    var title: String {
        switch self {
        case .nesting: "nesting"
        case .brackets: "a record of brackets"
        case .partial: "the same for partial"
        default: "a \(rawValue)"
        }
    }

    private var text: (start: String, repeated: String) {
        switch self {
        case .nesting: ("", "[")
        case .string: ("[\"", "a")
        case .number: ("[", "1")
        case .line, .record: ("[[", #"{"id":12345,"name":"Berlin","ok":true},"#)
        case .brackets, .partial: ("[[", "[],")
        }
    }

    /// Streams it from a pipe, with the address space capped, and returns the kind of the error.
    func readUntilRefused(with decoder: StreamDecoder) throws -> JSONSyntaxError.Kind {
        try Self.capAddressSpace()
        let handle = pipe()
        defer { try? handle.close() }
        let source = JSONSource.fileHandle(handle)
        do {
            if self == .partial {
                let reply = decoder.partial(JSONValue.self)
                while let chunk = try handle.read(upToCount: 64 << 10) { try reply.feed(chunk) }
            }
            _ = try
                (self == .line
                ? decoder.lines(JSONValue.self, from: source) : decoder.elements(JSONValue.self, from: source)).count()
        } catch DecodingError.dataCorrupted(let context) {
            if let error = context.underlyingError as? JSONSyntaxError { return error.kind }
        }
        throw RunError("\(title): no limit stopped it.")
    }

    private func pipe() -> FileHandle {
        signal(SIGPIPE, SIG_IGN)
        let pipe = Pipe()
        let (start, repeated) = text
        let chunk = Data(String(repeating: repeated, count: (64 << 10) / repeated.utf8.count).utf8)
        Thread.detachNewThread { [output = pipe.fileHandleForWriting] in
            try? output.write(contentsOf: Data(start.utf8))
            while (try? output.write(contentsOf: chunk)) != nil {}
        }
        return pipe.fileHandleForReading
    }

    private static func capAddressSpace() throws {
        #if canImport(Glibc)
        let resource = Int32(RLIMIT_AS.rawValue)
        #else
        let resource = RLIMIT_AS
        #endif
        var cap = rlimit(rlim_cur: rlim_t(addressSpace), rlim_max: rlim_t(addressSpace))
        guard setrlimit(resource, &cap) == 0 else { throw RunError("the address space cannot be capped here.") }
    }
}
