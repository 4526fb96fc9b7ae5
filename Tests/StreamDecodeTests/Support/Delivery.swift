import Foundation
import StreamDecode

/// All that a stream gives: its records, its repairs whole, and the text of its error.
struct Delivery: Equatable {
    var records: [String] = []
    var repairs: [Repair] = []
    var error: String?

    private init(_ decoder: StreamDecoder, _ body: (StreamDecoder, inout [String]) async throws -> Void) async {
        let log = Recorder<Repair>()
        do { try await body(decoder.with { $0.onRepair = log.add }, &records) } catch {
            // A syntax error also quotes what follows it, as far as that has arrived.
            self.error =
                error.syntax.map { "\($0.kind) \($0.path) \($0.line) \($0.column) \($0.byteOffset)" } ?? "\(error)"
        }
        repairs = log.all
    }

    /// That of a file under the usual sizes comes first.
    static func ofEveryStream(
        _ records: Records<String>, _ bytes: [UInt8], _ usual: StreamDecoder, window: Int = 0,
        random: inout SeededRandom
    ) async -> [(name: String, delivery: Delivery)] {
        let folder = ScratchFolder()
        defer { withExtendedLifetime(folder) {} }
        let (file, chunks) = (folder.file(bytes), random.split(bytes, longest: 30))
        let small = usual.shrunk(chunk: random.int(1...60), window: window, threads: true)
        func delivery(_ decoder: StreamDecoder, _ source: JSONSource, inParallel: Bool = false) async -> Delivery {
            await Delivery(decoder) { decoder, found in
                try (inParallel ? decoder.parallelStream(records, from: source) : decoder.stream(records, from: source))
                    .forEach { found.append($0) }
            }
        }
        let asyncChunks = await Delivery(small) { decoder, found in
            for try await record in try decoder.stream(records, from: asyncSequence(chunks)) { found.append(record) }
        }
        let asyncBytes = await Delivery(usual) { decoder, found in
            for try await record in try decoder.stream(records, from: asyncSequence(bytes)) { found.append(record) }
        }
        let push = await Delivery(small) { decoder, found in
            let push = decoder.push(records)
            for chunk in chunks { found += try push.feed(chunk) }
            try push.finish(into: &found)
        }
        return await [
            ("file", delivery(usual, .file(file))), ("small file", delivery(small, .file(file))),
            ("chunks", delivery(small, .chunks(chunks))), ("async chunks", asyncChunks), ("async bytes", asyncBytes),
            ("push", push), ("parallel file", delivery(small, .file(file), inParallel: true)),
            ("parallel chunks", delivery(small, .chunks(chunks), inParallel: true)),
        ]
    }
}
