#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Cuts JSON Lines in memory into blocks of whole lines. The threads even copy them themselves.
final class MemoryLineWork: WorkSource {
    private let data: Data
    private let blocks: LineBlocks
    private var offset: Int = 0
    private var rest: ParsedWork?

    /// Returns nil unless the bytes are the text as it stands.
    init?(_ data: Data, options: ReadingOptions) {
        guard data.withBytes({ try? TextEncoding.detect($0, isComplete: true) }) == TextEncoding() else { return nil }
        self.data = data
        self.blocks = LineBlocks(options: options)
    }

    static var usefulThreads: Int { LineWork.usefulThreads }

    var knownBytes: Int { data.count }

    func next(waiting: Bool, spare: inout Window?) throws -> WorkUnit? {
        if let rest { return try rest.next(waiting: waiting, spare: &spare) }
        guard offset < data.count else { return nil }
        let (start, blockBytes) = (offset, blocks.blockBytes)
        // A line that goes on past this is too long, and the parser refuses it unfinished.
        let limit = min(start + blockBytes + blocks.options.limits.maxLineBytes + 1, data.count)
        let lineBreak = data.withBytes { $0.slice(0..<limit).index(ofByte: 0x0A, from: start + blockBytes - 1) }
        let end = lineBreak.map { $0 + 1 } ?? limit
        // The last two bytes may be a carriage return and a line feed.
        let overrun = (start + blockBytes - 1..<Int.max).clamped(to: 0..<max(lineBreak == nil ? end : end - 2, 0))
        if lineBreak == nil || overrun.count > blockBytes,
            data.withBytes({ LineBreaks.mayOccur(in: $0.slice(overrun)) })
        {
            rest = try blocks.rest(at: TextPosition(offset: start, lineStart: start)) {
                TextInput(DataInput(data, from: start), resumingAfter: start, options: blocks.options)
            }
            return try next(waiting: waiting, spare: &spare)
        }
        offset = lineBreak == nil ? data.count : end
        blocks.options.onProgress?(DecodingProgress(bytesRead: end, totalBytes: data.count))
        let window = Window.empty(atLineStart: start, reusing: spare.take())
        return blocks.unit(of: window, isLast: end == data.count) { [data] () throws(OutOfMemory) in
            try window.text.reserve(end - start)
            data.withBytes { window.text.append($0.slice(start..<end)) }
        }
    }
}
