/// Turns an archive of one format into its text, as its bytes arrive.
protocol Decompressor: AnyObject {
    var state: ArchiveState { get }

    /// Uses some of `input` or fills some of `output`, unless it has nothing to do, or fails, or is past the end.
    func run(_ input: Bytes, into output: WritableBytes) -> (read: Int, written: Int)
}
