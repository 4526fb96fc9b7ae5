#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Where JSON comes from. UTF-8, UTF-16 and UTF-32 are told apart by their first bytes.
public struct JSONSource {
    private enum Storage {
        case memory(Data)
        case borrowed(DataInput)
        case object(Any)
        case part(FilePart, URL)
        case other(() throws -> any ByteInput)
    }

    private let storage: Storage

    init(open: @escaping () throws -> any ByteInput) {
        self.storage = .other(open)
    }

    /// For one call, which must not keep `memory`.
    init(borrowing input: DataInput) {
        self.storage = .borrowed(input)
    }

    private init(_ storage: Storage) {
        self.storage = storage
    }

    /// The bytes, if they are all in memory.
    var memory: Data? {
        switch storage {
        case .memory(let data): data
        case .borrowed(let input): input.data
        default: nil
        }
    }

    /// What of which file, if the source is a part.
    var part: (part: FilePart, url: URL)? { if case .part(let part, let url) = storage { (part, url) } else { nil } }

    /// Tells `options` what an object holds beside JSON.
    func open(_ options: inout ReadingOptions) throws -> any ByteInput {
        switch storage {
        case .memory(let data): return DataInput(data)
        case .borrowed(let input): return input
        case .other(let open): return try open()
        case .part(let part, _):
            throw JSONIOError(.badPart, "The part was made for \(part.call)(_:from:), and only that can read it.")
        case .object(let object):
            let (text, standIns) = try ObjectSerializer.json(for: object, syntax: options.syntax)
            (options.standIns, options.rootBraces, options.isUsersText) = (standIns, .required, false)
            return DataInput(text)
        }
    }

    /// A file, which is read a chunk at a time. A named pipe works too.
    ///
    /// The file may grow while a stream reads it. Any other change is an error, and so is any change at all while
    /// `decode` reads more than 256 KB of it. A change near the place of reading is found before the next record, and
    /// one further back by the end at the latest.
    public static func file(_ url: URL) -> JSONSource {
        JSONSource { try FileInput(url: url) }
    }

    /// Some of a file's records, for the call and the path that the part was made for. Reading seeks to them.
    ///
    /// `onProgress` counts the part's bytes, and `keeping:` sees only what lies in the part. A part in which the path
    /// matches nothing is simply empty. An archive, UTF-16 and UTF-32 cannot seek, so their text before the part is
    /// read and skipped.
    public static func part(_ part: FilePart, of url: URL) -> JSONSource {
        JSONSource(.part(part, url))
    }

    /// Bytes in memory.
    public static func data(_ data: Data) -> JSONSource {
        JSONSource(.memory(data))
    }

    /// Text in memory.
    public static func string(_ text: String) -> JSONSource {
        JSONSource(.memory(Data(text.utf8)))
    }

    #if FULL_FOUNDATION
    /// An open file, pipe or socket, from its current position. The handle is left open.
    public static func fileHandle(_ handle: FileHandle) -> JSONSource {
        JSONSource { try FileInput(handle: handle) }
    }

    /// A stream. One that is not open yet is opened, and closed again afterwards.
    ///
    /// It can be read once. It is read ahead whenever it claims to have bytes, so use `fileHandle(_:)` for a peer that
    /// waits for an answer.
    public static func inputStream(_ stream: InputStream) -> JSONSource {
        JSONSource { StreamInput(stream) }
    }
    #endif

    /// A dictionary or array of strings, numbers, Booleans and nulls, such as `JSONSerialization` returns.
    ///
    /// A `Date`, `URL`, `Data` or `Decimal` arrives in a property of its type. Anything else is an error if it is read.
    public static func object(_ object: Any) -> JSONSource {
        JSONSource(.object(object))
    }
}
