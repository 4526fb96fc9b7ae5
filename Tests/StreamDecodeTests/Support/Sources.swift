import Foundation
import Testing

@testable import StreamDecode

final class ScratchFolder: Sendable {
    let url = FileManager.default.temporaryDirectory.appendingPathComponent("streamdecode-test-\(UUID().uuidString)")

    init() { try! FileManager.default.createDirectory(at: url, withIntermediateDirectories: true) }
    deinit { try? FileManager.default.removeItem(at: url) }

    var names: [String] { try! FileManager.default.contentsOfDirectory(atPath: url.path) }

    func file(_ bytes: some Sequence<UInt8>, named name: String = UUID().uuidString) -> URL {
        let file = url.appendingPathComponent(name)
        try! Data(bytes).write(to: file)
        return file
    }
}

/// Input that cannot be read twice and comes in the given pieces.
final class ChunkedInput: ByteInput {
    private var chunks: ArraySlice<ArraySlice<UInt8>>
    private let failure: (any Error)?

    init(_ chunks: [[UInt8]], then failure: (any Error)? = nil) {
        self.chunks = chunks.map { $0[...] }[...]
        self.failure = failure
    }

    func read(into buffer: WritableBytes, waiting: Bool) throws -> Int? {
        guard let chunk = chunks.first else { return try failure.map { throw $0 } ?? 0 }
        let count = Array(chunk.prefix(buffer.count)).withBytes { buffer.fill(from: $0, at: 0) }
        if count == chunk.count { chunks.removeFirst() } else { chunks[chunks.startIndex].removeFirst(count) }
        return count
    }
}

extension JSONSource {
    static func chunks(_ chunks: [[UInt8]], then failure: (any Error)? = nil) -> JSONSource {
        JSONSource { ChunkedInput(chunks, then: failure) }
    }

    static func stream(_ data: Data) -> JSONSource {
        #if FULL_FOUNDATION
        .inputStream(InputStream(data: data))
        #else
        .chunks(data.isEmpty ? [] : [Array(data)])
        #endif
    }

    /// A real pipe that a thread writes the bytes into.
    static func pipe(_ bytes: [UInt8]) -> JSONSource {
        signal(SIGPIPE, SIG_IGN)
        let (reader, writer) = makePipe()
        let write = { @Sendable in
            try? writer.write(contentsOf: bytes)
            try? writer.close()
        }
        if bytes.count <= 4096 { write() } else { Thread.detachNewThread(write) }
        return .fileHandle(reader)
    }
}

func makePipe() -> (reader: FileHandle, writer: FileHandle) {
    var ends: [Int32] = [0, 0]
    precondition(pipe(&ends) == 0)
    return (
        FileHandle(fileDescriptor: ends[0], closeOnDealloc: true),
        FileHandle(fileDescriptor: ends[1], closeOnDealloc: true)
    )
}

func asyncSequence<Element: Sendable>(_ elements: [Element], then failure: (any Error)? = nil) -> AsyncThrowingStream<
    Element, any Error
> {
    AsyncThrowingStream { continuation in
        for element in elements { continuation.yield(element) }
        continuation.finish(throwing: failure)
    }
}

/// ThreadSanitizer does not see the lock of a `Mutex` on Linux.
final class Recorder<Element: Sendable>: @unchecked Sendable {
    private let lock = NSLock()
    private var elements: [Element] = []

    var all: [Element] { lock.withLock { elements } }
    func add(_ element: Element) { lock.withLock { elements.append(element) } }
}

extension StreamDecoder {
    func with(_ change: (inout StreamDecoder) -> Void) -> StreamDecoder {
        var decoder = self
        change(&decoder)
        return decoder
    }

    var withEachParser: [StreamDecoder] { ParserKind.all.map { parser in with { $0.parser = parser } } }

    var unpacking: StreamDecoder { with { $0.decompression = .always } }
    static func allowing(_ leniency: Leniency) -> StreamDecoder { StreamDecoder().with { $0.leniency = leniency } }

    /// With chunks and a window so small that short documents are streamed, and with threads forced on or off.
    func shrunk(chunk: Int = 3, window: Int = 0, threads: Bool = false) -> StreamDecoder {
        with {
            $0.tuning = Tuning(
                chunkBytes: chunk, windowBytes: window, heldRecordBytes: window, threadThresholdBytes: 0,
                parseAheadBytes: 0, cores: 3)
            $0.parsesAhead = threads
        }
    }
}

// With the modules named, it also compiles in the package of the release tests.
extension StreamDecode.ParserKind: Testing.CustomTestStringConvertible {
    #if LINKS_YAJL
    static let all = [yajl, builtIn]
    #else
    static let all = [builtIn]
    #endif

    /// The name in test reports.
    public var testDescription: String { "\(implementation)" }
}

extension PushDecoder {
    func lastRecords() throws -> [Element] {
        var records: [Element] = []
        try finish(into: &records)
        return records
    }
}

struct Boom: Error {}

/// The public data files, for the tests that are skipped without them.
enum RealData {
    static let root = (0..<4).reduce(URL(fileURLWithPath: #filePath)) { url, _ in url.deletingLastPathComponent() }
    private static let named = ProcessInfo.processInfo.environment["STREAMDECODE_DATA"]
    static let folder =
        named.map { URL(fileURLWithPath: $0) } ?? root.deletingLastPathComponent().appendingPathComponent("shared/data")
    /// A folder that was named and is missing fails the tests.
    static let isPresent = named != nil || FileManager.default.fileExists(atPath: folder.path)

    static func url(_ name: String) -> URL { folder.appendingPathComponent(name) }
    static func fixture(_ name: String) -> URL { root.appendingPathComponent("Fixtures/" + name) }
}

/// What the system's `gzip` makes of the bytes, or with `-d` of an archive. It shares no code with zlib.
func gzip(_ bytes: [UInt8], _ options: String...) throws -> [UInt8] {
    try output(of: ["gzip", "-c"] + options, for: bytes)
}

/// What a program of the system prints for the bytes.
func output(of command: [String], for bytes: [UInt8]) throws -> [UInt8] {
    let folder = ScratchFolder()
    let (process, output) = (Process(), folder.file([]))
    process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
    process.arguments = command
    process.standardInput = try FileHandle(forReadingFrom: folder.file(bytes))
    process.standardOutput = try FileHandle(forWritingTo: output)
    try process.run()
    process.waitUntilExit()
    guard process.terminationStatus == 0 else { throw Boom() }
    return try withExtendedLifetime(folder) { [UInt8](try Data(contentsOf: output)) }
}

#if !FULL_FOUNDATION
// The nearest source that there is without the trait.
extension JSONSource {
    static func fileHandle(_ handle: FileHandle) -> JSONSource {
        JSONSource { try FileInput(url: URL(fileURLWithPath: "/dev/fd/\(handle.fileDescriptor)")) }
    }
}
#endif
