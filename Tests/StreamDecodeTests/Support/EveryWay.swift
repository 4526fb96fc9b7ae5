import Foundation
import Testing

@testable import StreamDecode

/// Lets a document be written as text or as bytes.
protocol JSONText {
    var bytes: [UInt8] { get }
}

extension String: JSONText {
    var bytes: [UInt8] { Array(utf8) }
}

extension [UInt8]: JSONText {
    var bytes: [UInt8] { self }
}

/// One combination of parser, source, chunking, window and threads.
struct Way {
    let name: String
    let decoder: StreamDecoder
    let source: () -> JSONSource

    static func all(_ bytes: [UInt8], _ decoder: StreamDecoder) -> [Way] {
        sources(bytes, decoder).flatMap { way in
            way.decoder.withEachParser.map {
                Way(name: "\(way.name), \($0.parser.testDescription)", decoder: $0, source: way.source)
            }
        }
    }

    private static func sources(_ bytes: [UInt8], _ decoder: StreamDecoder) -> [Way] {
        var random = SeededRandom(bytes.count)
        let folder = ScratchFolder()
        let file = folder.file(bytes)
        let data = Data(bytes)
        let (short, long) = (random.split(bytes, longest: 5), random.split(bytes, longest: 40))
        func onDisk(_ source: @escaping () -> JSONSource) -> () -> JSONSource {
            { withExtendedLifetime(folder, source) }
        }
        return [
            Way(name: "data", decoder: decoder) { .data(data) },
            Way(name: "data, byte by byte", decoder: decoder.shrunk(chunk: 1)) { .data(data) },
            Way(name: "data, threads", decoder: decoder.shrunk(chunk: 7, window: 12, threads: true)) { .data(data) },
            Way(name: "file", decoder: decoder.with { $0.parsesAhead = false }, source: onDisk { .file(file) }),
            Way(name: "file, small window", decoder: decoder.shrunk(window: 8), source: onDisk { .file(file) }),
            Way(
                name: "file handle", decoder: decoder.shrunk(threads: true),
                source: onDisk { .fileHandle(try! FileHandle(forReadingFrom: file)) }),
            Way(name: "pipe", decoder: decoder.shrunk(chunk: 5, window: 4, threads: true)) { .pipe(bytes) },
            Way(name: "input stream", decoder: decoder.shrunk(chunk: 2)) { .stream(data) },
            Way(name: "short random chunks", decoder: decoder.shrunk(chunk: 64, window: 20)) { .chunks(short) },
            Way(name: "long random chunks", decoder: decoder.shrunk(chunk: 64, threads: true)) { .chunks(long) },
        ]
    }
}

// Specialising the helpers below for every model would take a release build of the tests ten minutes.

struct Decoded<Value: Equatable>: Equatable {
    let outcome: Outcome<Value>
    /// Each as "kind path".
    let repairs: [String]

    var value: Value? { outcome.value }
    var failure: Failure? { outcome.failure }

    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    init(_ decoder: StreamDecoder, steps: Int = 0, _ body: (StreamDecoder) async throws -> Value) async {
        let log = Recorder<Repair>()
        outcome = await Outcome(
            droppingSteps: steps, awaiting: { try await body(decoder.with { $0.onRepair = log.add }) })
        repairs = log.all.map { "\($0.kind) \(JSONPath(Array($0.path.components.dropFirst(steps))))" }
    }
}

/// Decodes a whole document from every source, expects one result from all, and returns it.
@_semantics("optimize.sil.specialize.generic.never") @inline(never)
func fromEverySource<Value: Decodable & Equatable>(
    _ type: Value.Type, _ json: some JSONText, _ decoder: StreamDecoder = StreamDecoder(), at path: JSONPath = .root,
    sourceLocation: SourceLocation = #_sourceLocation
) async -> Decoded<Value> {
    let bytes = json.bytes
    let expected = await Decoded(decoder) { try $0.decode(type, from: Data(bytes), at: path) }
    func check(_ name: String, _ decoder: StreamDecoder, _ body: (StreamDecoder) async throws -> Value) async {
        let found = await Decoded(decoder, body)
        // How far a model gets before a syntax error shows depends on the window.
        let agrees = if case .syntax = expected.failure { found.outcome == expected.outcome } else { found == expected }
        #expect(agrees, "\(name): \(found) is not \(expected)", sourceLocation: sourceLocation)
    }
    for way in Way.all(bytes, decoder) {
        await check(way.name, way.decoder) { try $0.decode(type, from: way.source(), at: path) }
    }
    var random = SeededRandom(bytes.count)
    let chunks = random.split(bytes, longest: 6)
    for decoder in decoder.withEachParser {
        let parser = decoder.parser.testDescription
        await check("async chunks, \(parser)", decoder.shrunk()) {
            try await $0.decode(type, from: asyncSequence(chunks), at: path)
        }
        await check("async bytes, \(parser)", decoder) {
            try await $0.decode(type, from: asyncSequence(bytes), at: path)
        }
        let unheard = Outcome { try decoder.decode(type, from: Data(bytes), at: path) }
        #expect(unheard == expected.outcome, "without a listener, \(parser)", sourceLocation: sourceLocation)
    }
    return expected
}

/// The same, and also as the one record of every kind of stream.
@discardableResult
@_semantics("optimize.sil.specialize.generic.never") @inline(never)
func everyWay<Value: Decodable & Equatable>(
    _ type: Value.Type, _ json: some JSONText, _ decoder: StreamDecoder = StreamDecoder(),
    sourceLocation: SourceLocation = #_sourceLocation
) async -> Decoded<Value> {
    let expected = await fromEverySource(type, json, decoder, sourceLocation: sourceLocation)
    // A stream drops the record that `decode` fails on.
    if expected.failure != nil, decoder.leniency.contains(.skipInvalidElements) { return expected }
    let (array, object) = ("[".bytes + json.bytes + "]".bytes, #"{"k":"#.bytes + json.bytes + "}".bytes)
    let line = json.bytes.map { $0 == 0x0A ? 0x20 : $0 }
    func check(_ name: String, _ body: (StreamDecoder) async throws -> [Value]) async {
        for decoder in [decoder, decoder.shrunk(threads: true)].flatMap(\.withEachParser) {
            let found = await Decoded(decoder, steps: 1) { decoder in
                let records = try await body(decoder)
                guard records.count == 1 else { throw Boom() }
                return records[0]
            }
            #expect(found == expected, "\(name), \(decoder.parser.testDescription)", sourceLocation: sourceLocation)
        }
    }
    await check("decode(at:)") { [try $0.decode(type, from: Data(object), at: "k")] }
    await check("elements") { try $0.elements(type, from: .chunks([array])).collect() }
    await check("entries") { try $0.entries(type, from: .chunks([object])).collect().map(\.value) }
    await check("lines") { try $0.lines(type, from: .chunks([line])).collect() }
    await check("values") { try $0.values(type, from: .chunks([line])).collect() }
    await check("parallel") { try $0.parallelElements(Sent<Value>.self, from: .chunks([array])).collect().map(\.value) }
    await check("parallel lines") {
        try $0.parallelLines(Sent<Value>.self, from: .chunks([line])).collect().map(\.value)
    }
    await check("async") { try await $0.elements(type, from: asyncSequence([array])).collect() }
    await check("push") {
        let push = $0.pushElements(type)
        return try array.flatMap { try push.feed([$0]) } + push.lastRecords()
    }
    return expected
}

private struct Sent<Value: Decodable>: Decodable, @unchecked Sendable {
    let value: Value

    init(from decoder: any Decoder) throws { value = try decoder.singleValueContainer().decode(Value.self) }
}

/// Expects what `JSONDecoder` gives, every way, and returns it.
@discardableResult
@_semantics("optimize.sil.specialize.generic.never") @inline(never)
func likeFoundation<Value: Decodable & Equatable>(
    _ type: Value.Type, _ json: some JSONText, sourceLocation: SourceLocation = #_sourceLocation,
    configure: (JSONDecoder) -> Void = { _ in }
) async -> Outcome<Value> {
    let oracle = JSONDecoder()
    configure(oracle)
    let decoder = StreamDecoder().with {
        $0.keyDecodingStrategy = oracle.keyDecodingStrategy
        if case .deferredToDate = oracle.dateDecodingStrategy {
        } else {
            $0.dateDecodingStrategy = DateStrategy(oracle.dateDecodingStrategy)
        }
        $0.dataDecodingStrategy = oracle.dataDecodingStrategy
        $0.nonConformingFloatDecodingStrategy = oracle.nonConformingFloatDecodingStrategy
        $0.userInfo = oracle.userInfo
        $0.allowsJSON5 = oracle.allowsJSON5
    }
    let expected = Outcome { try oracle.decode(type, from: Data(json.bytes)) }
    let found = await everyWay(type, json, decoder, sourceLocation: sourceLocation).outcome
    let agrees = found.failure.flatMap { ours in expected.failure.map(ours.agrees) } ?? (found == expected)
    #expect(
        agrees, "\(String(decoding: json.bytes, as: UTF8.self)) as \(type): \(found), Foundation \(expected)",
        sourceLocation: sourceLocation)
    return found
}

/// The records of a stream, and the error that ended it.
struct StreamResult<Record: Equatable>: Equatable {
    var records: [Record] = []
    var failure: Failure?

    init(_ records: [Record], _ failure: Failure? = nil) {
        self.records = records
        self.failure = failure
    }

    init(_ open: () throws -> DecodedStream<Record>) {
        do { try open().forEach { records.append($0) } } catch { failure = Failure(error) }
    }
}

/// Runs a stream from every source, expects one result from all, and returns it.
func streamed<Record: Equatable>(
    _ json: some JSONText, _ decoder: StreamDecoder = StreamDecoder(),
    sourceLocation: SourceLocation = #_sourceLocation,
    _ open: (StreamDecoder, JSONSource) throws -> DecodedStream<Record>
) -> StreamResult<Record> {
    let ways = Way.all(json.bytes, decoder)
    let results = ways.map { way in StreamResult { try open(way.decoder, way.source()) } }
    for (way, result) in zip(ways, results) {
        #expect(result == results[0], "\(way.name)", sourceLocation: sourceLocation)
    }
    return results[0]
}

/// A model with a single property, `v`.
struct Box<Value: Decodable & Equatable>: Decodable, Equatable {
    let v: Value
}

extension Box: Sendable where Value: Sendable {}
extension Box: Encodable where Value: Encodable {}

private struct MappedBox<Value: Decodable & Equatable>: Mappable, Equatable {
    let v: Value

    init(map: Mapper) throws { v = try map.from("v") }
}

/// Decodes a property every way, in a `Decodable` and in a `Mappable` model, and expects one result from both.
@discardableResult
@_semantics("optimize.sil.specialize.generic.never") @inline(never)
func bothFronts<Value: Decodable & Equatable>(
    _ type: Value.Type, _ json: String, _ decoder: StreamDecoder = .lenient,
    sourceLocation: SourceLocation = #_sourceLocation
) async -> Decoded<Box<Value>> {
    let found = await everyWay(Box<Value>.self, #"{"v":\#(json)}"#, decoder, sourceLocation: sourceLocation)
    let mapped = await everyWay(MappedBox<Value>.self, #"{"v":\#(json)}"#, decoder, sourceLocation: sourceLocation)
    #expect(
        mapped.value?.v == found.value?.v && mapped.failure == found.failure && mapped.repairs == found.repairs,
        "\(json): \(mapped) is not \(found)", sourceLocation: sourceLocation)
    return found
}

/// The repairs of one decoding, whole.
func repairs(decoding type: (some Decodable).Type, _ json: String, _ decoder: StreamDecoder) throws -> [Repair] {
    let log = Recorder<Repair>()
    _ = try decoder.with { $0.onRepair = log.add }.decode(type, from: .string(json))
    return log.all
}

/// A model whose initialiser is a closure, for driving containers by hand. It is the lines that the closure logs.
protocol Script {
    static func run(_ decoder: any Decoder, log: inout [String]) throws
}

struct Scripted<Steps: Script>: Decodable, Equatable {
    var log: [String] = []

    init(from decoder: any Decoder) throws { try Steps.run(decoder, log: &log) }
}
