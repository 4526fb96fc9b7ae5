/// How much of what it has been given a compressor must let out.
enum CodecFlush {
    case none, all, end
}
