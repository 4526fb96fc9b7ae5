#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Bounds on what input may ask of the machine. Input past one is refused with the name of the setting.
public struct DecodingLimits: Hashable, Sendable {
    /// The longest input, or nil for no limit. It counts the text as UTF-8, after any decompression.
    public var maxInputBytes: Int? {
        get { inputBytes == .max ? nil : inputBytes }
        set { inputBytes = max(newValue ?? .max, 0) }
    }
    private(set) var inputBytes: Int = .max
    /// The deepest nesting of arrays and objects. Models are built recursively, so nesting that the thread's stack
    /// cannot hold is refused too.
    ///
    /// That is nesting which would leave less than 40 KB of stack, or 56 KB in a debug build. In a release build the
    /// 512 KB that Apple's systems give a task hold 512 levels of a small model. The levels of JSON inside strings
    /// count too.
    public var maxDepth: Int = 512
    /// The longest string, number or comment, as written. Values above 1 GiB count as 1 GiB.
    public var maxTokenBytes: Int = 256 << 20
    /// The largest streamed record, line or kept value, as written. Values above 1 GiB count as 1 GiB.
    ///
    /// It also bounds one server-sent event, a live document with 16 bytes for each token, and the white space after a
    /// key. Refusing a record costs little more memory than this limit.
    public var maxRecordBytes: Int = 256 << 20
    /// The most memory that a zstd archive may ask for, to look back in its text. `zstd --long=31` needs the default, 2 GiB,
    /// and the usual levels at most 8 MiB. It is rounded down to a power of two, of at least 1 KiB.
    public var maxZstdWindowBytes: Int = Int(clamping: 2 << 30 as Int64)
    /// The largest temporary copy that `decode` or `withParent` makes of a source that cannot be read twice.
    public var maxSpoolBytes: Int = Int(clamping: 64 << 30 as Int64)
    /// The folder for that copy, or nil for the system's temporary folder.
    public var spoolDirectory: URL? {
        get { spoolDirectories.first }
        set { spoolDirectories = newValue.map { [$0] } ?? [] }
    }
    /// None or one. The layout of `URL` is known only at run time, which would slow each copy of the settings.
    private var spoolDirectories: [URL] = []

    /// Creates the default limits.
    public init() {}

    /// One more than a record leaves room for a carriage return. The value itself is checked too.
    var maxLineBytes: Int { maxRecordBytes + 1 }

    /// The limits within the range where every length and index in a window fits 32 bits.
    var clamped: DecodingLimits {
        var limits = self
        limits.maxDepth = min(max(maxDepth, 0), 1 << 30)
        limits.maxTokenBytes = min(max(maxTokenBytes, 1), 1 << 30)
        limits.maxRecordBytes = min(max(maxRecordBytes, 0), 1 << 30)
        return limits
    }
}
