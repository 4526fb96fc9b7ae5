import Foundation

/// Where JSON comes from. UTF-8, UTF-16 and UTF-32 are told apart by their first bytes.
public struct JSONSource {
    private enum Storage {
        case memory(Data)
        case object(Any)
        case other(() throws -> any ByteInput)
    }

    private let storage: Storage

    init(open: @escaping () throws -> any ByteInput) {
        self.storage = .other(open)
    }

    private init(_ storage: Storage) {
        self.storage = storage
    }

    /// The bytes, if they are all in memory.
    var memory: Data? { if case .memory(let data) = storage { data } else { nil } }

    /// Tells `options` what an object holds beside JSON.
    func open(_ options: inout ReadingOptions) throws -> any ByteInput {
        switch storage {
        case .memory(let data): return DataInput(data)
        case .other(let open): return try open()
        case .object(let object):
            let (text, standIns) = try ObjectSerializer.json(for: object, syntax: options.syntax)
            options.standIns = standIns
            return DataInput(text)
        }
    }

    /// A file, which is read a chunk at a time. A named pipe works too.
    public static func file(_ url: URL) -> JSONSource {
        JSONSource { try FileInput(url: url) }
    }

    /// Bytes in memory.
    public static func data(_ data: Data) -> JSONSource {
        JSONSource(.memory(data))
    }

    /// Text in memory.
    public static func string(_ text: String) -> JSONSource {
        JSONSource(.memory(Data(text.utf8)))
    }

    /// An open file, pipe or socket, from its current position. The handle is left open.
    public static func fileHandle(_ handle: FileHandle) -> JSONSource {
        JSONSource { try FileInput(handle: handle) }
    }

    /// A stream. One that is not open yet is opened, and closed again afterwards.
    public static func inputStream(_ stream: InputStream) -> JSONSource {
        JSONSource { StreamInput(stream) }
    }

    /// A dictionary or array of strings, numbers, Booleans and nulls, such as `JSONSerialization` returns.
    ///
    /// A `Date`, `URL`, `Data` or `Decimal` arrives in a property of its type. Anything else is an error if it is read.
    public static func object(_ object: Any) -> JSONSource {
        JSONSource(.object(object))
    }
}
