#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Where a ``RecordWriter`` or a ``StreamEncoder`` writes.
public struct JSONDestination {
    let open: (RecordWriter.Format) throws -> any ByteOutput

    /// A file, which is written under a temporary name beside it and renamed once it is complete.
    public static func file(_ url: URL) -> JSONDestination {
        JSONDestination { _ in try FileOutput(url: url) }
    }

    /// The same, compressed with gzip. Without the package trait `Gzip` the writer throws.
    public static func gzipFile(_ url: URL) -> JSONDestination {
        #if LINKS_ZLIB
        JSONDestination { _ in try CompressedOutput(FileOutput(url: url), codec: Zlib(.deflating)) }
        #else
        refusing(url, forWantOf: "Gzip")
        #endif
    }

    /// The same, compressed with zstd. Without the package trait `Zstd` the writer throws.
    public static func zstdFile(_ url: URL) -> JSONDestination {
        #if LINKS_ZSTD
        JSONDestination { _ in try CompressedOutput(FileOutput(url: url), codec: Zstd()) }
        #else
        refusing(url, forWantOf: "Zstd")
        #endif
    }

    /// A file that is cut back to `length` and written in place, for a job that resumes.
    ///
    /// `length` is what ``RecordWriter/checkpoint()`` returned, or 0 to start the file.
    public static func appending(to url: URL, at length: Int) -> JSONDestination {
        JSONDestination { try AppendingOutput(url: url, length: length, format: $0) }
    }

    #if FULL_FOUNDATION
    /// An open file, pipe or socket. The handle is left open.
    public static func fileHandle(_ handle: FileHandle) -> JSONDestination {
        JSONDestination { _ in try FileOutput(handle: handle) }
    }

    /// A stream. One that is not open yet is opened, and closed again afterwards.
    public static func outputStream(_ stream: OutputStream) -> JSONDestination {
        JSONDestination { _ in StreamOutput(stream) }
    }
    #endif

    private static func refusing(_ url: URL, forWantOf trait: String) -> JSONDestination {
        JSONDestination { _ in
            throw JSONIOError(.unwritable, "Cannot write \(url.path): build StreamDecode with its trait \(trait).")
        }
    }
}
