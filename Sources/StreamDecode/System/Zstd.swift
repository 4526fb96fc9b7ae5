#if LINKS_ZSTD
internal import CStreamDecodeZstd

/// One stream of the system's libzstd, in either direction. No other file knows libzstd's interface.
///
/// Invariants: `context` is of the kind that `isCompressing` says. libzstd keeps no pointer into the caller's buffers
/// after `run`. One thread uses it at a time.
final class Zstd: Codec {
    /// The failures that say more than that the data is corrupt.
    enum Refusal {
        case noFrame, windowTooLarge, needsDictionary, outOfMemory
    }

    private let isCompressing: Bool
    private let context: OpaquePointer
    /// Why the last call was refused, if it was.
    private(set) var refusal: Refusal?

    /// Compresses at the usual level, with a checksum.
    init() throws(OutOfMemory) {
        guard let context = ZSTD_createCCtx() else { throw OutOfMemory() }
        (self.isCompressing, self.context) = (true, context)
        ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1)
    }

    /// Decompresses frames whose window is no larger than the last power of two within `maxWindowBytes`.
    init(maxWindowBytes: Int) throws(OutOfMemory) {
        guard let context = ZSTD_createDCtx() else { throw OutOfMemory() }
        (self.isCompressing, self.context) = (false, context)
        let bounds = ZSTD_dParam_getBounds(ZSTD_d_windowLogMax)
        let power = Int32(Int.bitWidth - 1 - max(maxWindowBytes, 1).leadingZeroBitCount)
        ZSTD_DCtx_setParameter(context, ZSTD_d_windowLogMax, min(max(power, bounds.lowerBound), bounds.upperBound))
    }

    deinit {
        _ = isCompressing ? ZSTD_freeCCtx(context) : ZSTD_freeDCtx(context)
    }

    func run(_ input: Bytes, into output: WritableBytes, flush: CodecFlush = .none) -> CodecProgress {
        var source = ZSTD_inBuffer(src: input.start, size: input.count, pos: 0)
        var target = ZSTD_outBuffer(dst: output.start, size: output.count, pos: 0)
        let mode = flush == .none ? ZSTD_e_continue : flush == .all ? ZSTD_e_flush : ZSTD_e_end
        let status =
            isCompressing
            ? ZSTD_compressStream2(context, &target, &source, mode) : ZSTD_decompressStream(context, &target, &source)
        refusal =
            switch ZSTD_getErrorCode(status) {
            case ZSTD_error_prefix_unknown: .noFrame
            case ZSTD_error_frameParameter_windowTooLarge: .windowTooLarge
            case ZSTD_error_dictionary_wrong: .needsDictionary
            case ZSTD_error_memory_allocation: .outOfMemory
            default: nil
            }
        return CodecProgress(
            read: source.pos, written: target.pos, isAtEnd: status == 0 && (!isCompressing || flush == .end),
            failure: ZSTD_isError(status) == 0 ? nil : String(cString: ZSTD_getErrorName(status)))
    }
}
#endif
