/// Which sources may be gzip or zstd.
///
/// A small archive can hold a thousand times its size in text, so by default only the program's own files are unpacked.
///
/// An archive may have any number of members or frames. Other bytes after it are an error, and so is an archive from
/// `bgzip` that lacks its end block. `onProgress` counts compressed bytes, and offsets count the text.
public enum Decompression: Hashable, Sendable {
    /// A file, a part of one, ``FileChunks``, and a file handle that is no socket.
    case files
    /// Every source. Set ``DecodingLimits/maxInputBytes`` too, if the input comes from strangers.
    case always
    /// No source.
    case never
}
