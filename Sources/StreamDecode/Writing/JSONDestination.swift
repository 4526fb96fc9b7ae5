import Foundation

/// Where a ``RecordWriter`` writes.
public struct JSONDestination {
    let open: () throws -> any ByteOutput

    /// A file, which is written under a temporary name beside it and renamed once it is complete.
    public static func file(_ url: URL) -> JSONDestination {
        JSONDestination { try FileOutput(url: url) }
    }

    /// An open file, pipe or socket. The handle is left open.
    public static func fileHandle(_ handle: FileHandle) -> JSONDestination {
        JSONDestination { try FileOutput(handle: handle) }
    }

    /// A stream. One that is not open yet is opened, and closed again afterwards.
    public static func outputStream(_ stream: OutputStream) -> JSONDestination {
        JSONDestination { StreamOutput(stream) }
    }
}
