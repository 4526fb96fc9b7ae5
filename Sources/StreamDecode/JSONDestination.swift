#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Where a ``RecordWriter`` or a ``StreamEncoder`` writes.
public struct JSONDestination {
    let open: (RecordWriter.Format) throws -> any ByteOutput

    /// A file, which is written under a temporary name beside it and renamed once it is complete.
    ///
    /// A name that ends in `.gz` or `.zst` gets that compression. For the name of another archive the writer throws.
    ///
    /// A process that is killed leaves a hidden `.partial` file. Where the system refuses the renaming, as for a bind
    /// mount, the finished text is copied into the old file. Links are followed. A device, a named pipe or a path such
    /// as `/dev/stdout` is written in place.
    public static func file(_ url: URL) -> JSONDestination {
        switch ArchiveFormat(fileExtension: url.pathExtension) {
        case nil: JSONDestination { _ in try FileOutput(url: url) }
        case .gzip: gzipFile(url)
        case .zstd: zstdFile(url)
        case let format?: refusing(url, "StreamDecode does not write \(format.rawValue). Name it .gz or .zst.")
        }
    }

    /// A file like ``file(_:)``, compressed with gzip whatever its name. Without the package trait `Gzip` the writer throws.
    public static func gzipFile(_ url: URL) -> JSONDestination {
        #if LINKS_ZLIB
        JSONDestination { _ in try CompressedOutput(FileOutput(url: url), codec: Zlib(.deflating)) }
        #else
        refusing(url, "build StreamDecode with its trait Gzip.")
        #endif
    }

    /// A file like ``file(_:)``, compressed with zstd whatever its name. Without the package trait `Zstd` the writer throws.
    public static func zstdFile(_ url: URL) -> JSONDestination {
        #if LINKS_ZSTD
        JSONDestination { _ in try CompressedOutput(FileOutput(url: url), codec: Zstd()) }
        #else
        refusing(url, "build StreamDecode with its trait Zstd.")
        #endif
    }

    /// A file that is cut back to `length` and written in place, for a job that resumes.
    ///
    /// `length` is what ``RecordWriter/checkpoint()`` returned, or 0 to start the file. For the name of an archive the
    /// writer throws.
    ///
    /// It also throws if no record ends at that length. A single document that is appended ends with a line break, and
    /// after an error the file is cut back.
    public static func appending(to url: URL, at length: Int) -> JSONDestination {
        ArchiveFormat(fileExtension: url.pathExtension) == nil
            ? JSONDestination { try AppendingOutput(url: url, length: length, format: $0) }
            : refusing(url, "an archive cannot be appended to. Write plain text, and compress it afterwards.")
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

    private static func refusing(_ url: URL, _ reason: String) -> JSONDestination {
        JSONDestination { _ in throw JSONIOError(.unwritable, "Cannot write \(url.path): \(reason)") }
    }
}
