import Foundation
import Testing

@testable import StreamDecode

@Suite struct LargeContainerTests {
    private struct Envelope: Decodable, Equatable {
        let total: Int
        let rows: [Int]
    }

    /// Counts the bytes that are read, first and again.
    private final class CountingInput: ByteInput, RereadableBytes {
        private let data: DataInput
        private(set) var bytesRead = 0

        init(_ text: String) { data = DataInput(Data(text.utf8)) }

        var rereadable: (any RereadableBytes)? { self }

        func read(into buffer: WritableBytes, waiting: Bool) -> Int? {
            counted(data.read(into: buffer, waiting: waiting)!)
        }

        func read(into buffer: WritableBytes, at offset: Int) -> Int {
            counted(data.read(into: buffer, at: offset))
        }

        private func counted(_ count: Int) -> Int {
            bytesRead += count
            return count
        }
    }

    private let rows = (0..<2000).map(String.init).joined(separator: ",")
    private var envelope: String { #"{"rows":[\#(rows)],"total":2000}"# }
    private let decoder = StreamDecoder().shrunk(chunk: 512, window: 1024)

    private func passes(_ type: (some Decodable).Type, _ json: String) throws -> Double {
        let input = CountingInput(json)
        _ = try decoder.decode(type, from: JSONSource { input })
        return Double(input.bytesRead) / Double(json.utf8.count)
    }

    @Test func theFilesOrderTakesOnePassAndAnotherTwo() throws {
        #expect(try passes(Box<Box<Envelope>>.self, #"{"v":{"v":{"total":2000,"rows":[\#(rows)]}}}"#) < 1.01)
        #expect(try 1.9...2.01 ~= passes(Envelope.self, envelope))
    }

    @Test func nestingReadOutOfOrderIsNotQuadratic() throws {
        struct Backwards: Decodable {
            let last: Int
            let inner: [Backwards]
        }
        let json =
            String(repeating: #"{"pad":[\#(rows)],"inner":["#, count: 40)
            + String(repeating: #"],"last":1}"#, count: 40)
        #expect(try passes(Backwards.self, json) < 2)
    }

    @Test func lookingAheadWithCopiesIsNotQuadratic() throws {
        enum Steps: Script {
            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                var container = try decoder.unkeyedContainer()
                while !container.isAtEnd {
                    var ahead = container
                    for _ in 0..<3 { _ = try? ahead.decode(Int.self) }
                    _ = try container.decode(Int.self)
                }
            }
        }
        #expect(try passes(Scripted<Steps>.self, "[\(rows)]") < 8)
    }

    @Test func onlyALargeValueFromAOneWaySourceIsSpooled() throws {
        let noSpool = decoder.with { $0.limits.spoolDirectory = URL(fileURLWithPath: "/nonexistent/folder") }
        #expect(try noSpool.decode(Envelope.self, from: .string(envelope)).total == 2000)
        #expect(try noSpool.decode(Int.self, from: .pipe(envelope.bytes), at: "total") == 2000)
        let stream = try noSpool.elements(Int.self, from: .pipe(envelope.bytes), at: "rows", keeping: ["total"])
        #expect(try stream.collect().count == 2000 && stream.kept(Int.self, at: "total") == 2000)
        let error = errorOf { try noSpool.decode(Envelope.self, from: .pipe(envelope.bytes)) } as? JSONIOError
        #expect(error?.kind == .spoolFailed && error?.description.contains("/nonexistent/folder") == true)
    }

    @Test func theSpoolHasNoNameAndALimit() throws {
        let folder = ScratchFolder()
        let names = Recorder<[String]>()
        let spooling = decoder.with {
            ($0.limits.spoolDirectory, $0.onProgress) = (folder.url, { _ in names.add(folder.names) })
        }
        #expect(try spooling.decode(Envelope.self, from: .pipe(envelope.bytes)).rows.count == 2000)
        #expect(names.all.count > 5 && names.all.allSatisfy(\.isEmpty))
        let limited = spooling.with { ($0.limits.maxSpoolBytes, $0.leniency) = (5000, .all) }
        let error = errorOf { try limited.decode(Envelope.self, from: .pipe(envelope.bytes)) } as? JSONIOError
        #expect(error?.kind == .spoolTooLarge && error?.description.contains("maxSpoolBytes") == true)
    }

    @Test(arguments: [0, 1, -1]) func aFileThatChangesIsAnError(growth: Int) throws {
        let folder = ScratchFolder()
        let file = folder.file(envelope.utf8)
        try FileManager.default.setAttributes(
            [.modificationDate: Date(timeIntervalSinceNow: -60)], ofItemAtPath: file.path)
        let size = envelope.utf8.count
        let meddling = decoder.with {
            $0.leniency = .all
            $0.onProgress = { progress in
                guard progress.bytesRead == size, let handle = try? FileHandle(forUpdating: file) else { return }
                try? handle.write(contentsOf: #"{"rows":[9"#.bytes)
                try? handle.truncate(atOffset: UInt64(size + growth))
            }
        }
        #expect((errorOf { try meddling.decode(Envelope.self, from: .file(file)) } as? JSONIOError)?.kind == .changed)
    }

    @Test func theSpoolHoldsTheChunkThatHasAFault() async {
        let json = #"{"rows":[1,2,3,4,5,6,7,8,9,10,11,12],"total":5}"#
        #expect(await fromEverySource(Envelope.self, #"{"data":\#(json) oops"#, at: "data").value?.total == 5)
        #expect(await fromEverySource(Envelope.self, json + "\n{}").failure == .syntax(.multipleValues))
        let limited = decoder.with { $0.limits.maxSpoolBytes = envelope.utf8.count - 10 }
        #expect(
            (errorOf { try limited.decode(Envelope.self, from: .pipe(envelope.bytes)) } as? JSONIOError)?.kind
                == .spoolTooLarge)
    }

    @Test func goingIntoOneMemberAgainAndAgainIsNotQuadratic() throws {
        struct Sum: Mappable {
            init(map: Mapper) throws {
                for key in 0..<300 where try map.getValue("byID.\(key).n", as: Int.self) != key { throw Boom() }
            }
        }
        let members = (0..<300).map { #""\#($0)":{"n":\#($0),"pad":"some text"}"# }.joined(separator: ",")
        #expect(try passes(Sum.self, #"{"byID":{\#(members)}}"#) < 2)
    }

    @Test func anAllKeysLoopParsesEachMemberAgainOnlyWithItsNeighbours() throws {
        enum Steps: Script {
            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                let container = try decoder.container(keyedBy: DynamicKey.self)
                for key in container.allKeys + container.allKeys.reversed()
                where try container.decode(Int.self, forKey: key) != Int(key.stringValue) { throw Boom() }
            }
        }
        let json = "{" + (0..<5000).map { #""\#($0)":\#($0)"# }.joined(separator: ",") + "}"
        #expect(try passes(Scripted<Steps>.self, json) < 5)
    }

    @Test func elementsArePickedByPathInAnyOrder() async throws {
        struct Columns: Mappable, Equatable {
            var picked: [Int?] = []

            init(map: Mapper) throws {
                let count: Int = try map.from("count")
                for row in Array(0...count) + (0...count).reversed() + (0..<count).map({ $0 * 7 % count }) {
                    for column in 0..<(try map.from("columns") as Int) {
                        let value: Int? = try map.from("c\(column)[\(row)].v")
                        guard value == (row < count ? row : nil) else { throw Boom() }
                    }
                }
                picked = [try map.from(JSONPath([.key("c0"), .index(-1)]))]
            }
        }
        func json(columns: Int, count: Int) -> String {
            let column = "[" + (0..<count).map { #"{"v":\#($0)}"# }.joined(separator: ", ") + "]"
            return #"{"count":\#(count),"columns":\#(columns)"#
                + (0..<columns).map { #","c\#($0)":\#(column)"# }.joined() + "}"
        }
        #expect(await fromEverySource(Columns.self, json(columns: 10, count: 18)).value?.picked == [nil])
        #expect(try passes(Columns.self, json(columns: 2, count: 1000)) < 4)
        #expect(try passes(Columns.self, json(columns: 40, count: 300)) < 8)
    }

    @Test func manyLargeObjectsAreReadRowByRow() throws {
        struct Frame: Mappable {
            init(map: Mapper) throws {
                for row in 0..<300 {
                    for column in 0..<12 where try map.getValue("c\(column).\(row)", as: Int.self) != row {
                        throw Boom()
                    }
                }
            }
        }
        let column = "{" + (0..<300).map { #""\#($0)":\#($0)"# }.joined(separator: ",") + "}"
        #expect(
            try passes(Frame.self, "{" + (0..<12).map { #""c\#($0)":\#(column)"# }.joined(separator: ",") + "}") < 8)
    }

    @Test func manyLargeObjectsStayOpenAtOnce() async {
        enum Steps: Script {
            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                var array = try decoder.unkeyedContainer()
                let objects = try (0..<40).map { _ in try array.nestedContainer(keyedBy: DynamicKey.self) }
                for key in ["a", "b"] as [DynamicKey] {
                    log += try objects.map { "\(try $0.decode(Int.self, forKey: key))" }
                }
            }
        }
        let json = "[" + (0..<40).map { #"{"a":\#($0),"b":-\#($0)}"# }.joined(separator: ",") + "]"
        #expect(await likeFoundation(Scripted<Steps>.self, json).value?.log.last == "-39")
    }
}
