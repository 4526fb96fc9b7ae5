/// Sizes that change speed and memory but never a result. Tests shrink them to reach every regime with small input.
struct Tuning: Sendable {
    /// How much is read at a time: small enough for a chunk and its events to stay in the L2 cache.
    var chunkBytes: Int = 64 << 10
    /// The size past which `decode` streams a container instead of holding it.
    var windowBytes: Int = 256 << 10
    /// The size past which a record's events are not kept until it is known to be within the limit.
    var heldRecordBytes: Int = 4 << 20
    /// How much input it takes for a thread to be worth starting.
    var threadThresholdBytes: Int = 256 << 10
    /// How large an input must be for its parser to move to a thread, or nil for the parser's own figure.
    var parseAheadBytes: Int?
    /// The number of cores to assume, or nil to ask the system.
    var cores: Int?
    /// Where the text must end, so that no sum of offsets and limits overflows. Only a 32-bit system gets there.
    var maxTextBytes: Int = .max / 4

    var usableCores: Int { cores ?? Cores.usable }
}
