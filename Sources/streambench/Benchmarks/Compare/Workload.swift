import Foundation
import StreamDecode

/// A file to measure, with its contenders.
struct Workload {
    let name: String
    let file: URL
    let lineup: Lineup
    /// Whether it is one of a series that differs only in size, which the chart shows.
    var isCharted: Bool = false
    /// Writes the file, if it is a generated one.
    var prepare: () throws -> Void = {}

    /// Past this size a tree of a file could exhaust the machine's memory.
    static let maxTreeBytes: Int = 100_000_000

    static func fixtures(in folder: URL) -> [Workload] {
        present([Workload("airports", .airports, in: folder), Workload("provinces", .provinces, in: folder)])
    }

    /// The public files that the published figures come from, where the folder has them.
    static func publicFiles(in folder: URL, includingOtherShapes: Bool) -> [Workload] {
        let runways = Workload("airports-runways", .runways, in: folder)
        let main = [
            runways, Workload(name: "airports-surface-enum", file: runways.file, lineup: .surfaces),
            Workload("provinces-nested", .regions, in: folder), Workload("streets", .streets, in: folder),
            Workload("canada", .canada, in: folder), Workload("twitter", .twitter, in: folder),
            Workload("citm_catalog", .citm, in: folder),
        ]
        let others = [
            Workload("provinces-small", .areas, in: folder),
            Workload("provinces-dynamic-keys", .dynamicKeys, in: folder),
            Workload("airports-untidy", .untidy, in: folder),
        ]
        return present(includingOtherShapes ? main + others : main)
    }

    /// What a server or an app decodes most: a document that is one small object.
    static func oneRecord(in folder: URL) -> Workload {
        Workload(generating: "one-record", 1, .oneAirport, in: folder, Generator.Kind.airports.record)
    }

    static func generated(in folder: URL) -> [Workload] {
        func workload(
            _ name: String, _ count: Int, _ lineup: Lineup, isCharted: Bool = false,
            _ record: @escaping Generator.Record
        ) -> Workload {
            Workload(generating: name, count, lineup, in: folder, isCharted: isCharted, record)
        }
        let airport = Generator.Kind.airports.record
        return [100, 1000, 10_000].map { workload("airports-\($0)", $0, .airports, isCharted: true, airport) } + [
            workload("airports-100000", 100_000, .twoCores, isCharted: true, airport),
            workload("snake-case", 15_000, .snakeCase) { $0.order() },
            workload("iso-dates", 20_000, .dates) { $0.flight() },
            workload("many-optionals", 6000, .optionals) { $0.fields(24, withGaps: true) },
            workload("100-fields", 1000, .hundredFields) { $0.fields(100) },
            workload("2-of-50-fields", 2000, .twoFields) { $0.fields(50) },
        ]
    }

    /// One file for each thing that real models use, so that none of them hides a slow path.
    static func features(in folder: URL) -> [Workload] {
        func workload(_ name: String, _ lineup: Lineup, _ record: @escaping Generator.Record) -> Workload {
            Workload(generating: name, 15_000, lineup, in: folder, record)
        }
        return [
            workload("enums", .enums) { $0.ticket() },
            workload("tagged-enum", .taggedEnum) { $0.interaction() },
            workload("dictionaries", .dictionaries) { $0.release() },
            workload("json-values", .jsonValues) { $0.release() },
            workload("urls", .urls, Generator.pair { $0.url() }),
            workload("uuids", .uuids, Generator.pair { $0.uuid() }),
            workload("decimals", .decimals, Generator.pair { $0.price() }),
            workload("dates", .datePairs, Generator.pair { "\"\($0.date())\"" }),
            workload("classes", .classes) { $0.employee() },
            workload("key-paths", .keyPaths) { $0.venue() },
            workload("any-of", .anyOf) { $0.contact() },
            workload("key-rules", .keyRules) { $0.product() },
            workload("declared-defaults", .declaredDefaults) { $0.profile() },
            workload("escapes", .escapes, Generator.pair { $0.escapedText() }),
            workload("small-lines", .smallLines) { $0.reading() },
            workload("mistyped-field", .mistyped) { $0.airport(quote: "\"") },
        ]
    }

    /// A user's file, for which there is no model. It is checked first, so that a bad one gets the library's error.
    static func anyFile(_ file: URL, name: String) throws -> Workload {
        let events = try StreamDecoder().events(from: .file(file), allowingMultipleValues: true)
        var (depth, values) = (0, 0)
        try events.forEach { event in
            if depth == 0 { values += 1 }
            if event == .startArray || event == .startObject { depth += 1 }
            if event == .endArray || event == .endObject { depth -= 1 }
        }
        guard values > 0 else { throw RunError("\(name) is empty: it holds no JSON value.") }
        let fitsTree = values == 1 && events.byteOffset <= maxTreeBytes
        return Workload(name: name, file: file, lineup: fitsTree ? .anyFile : .anyLargeFile, isCharted: true)
    }

    private static func present(_ workloads: [Workload]) -> [Workload] {
        workloads.filter { FileManager.default.fileExists(atPath: $0.file.path) }
    }
}

extension Workload {
    fileprivate init(_ name: String, _ lineup: Lineup, in folder: URL) {
        self.init(name: name, file: folder.appendingPathComponent(name + ".json"), lineup: lineup)
    }

    fileprivate init(
        generating name: String, _ count: Int, _ lineup: Lineup, in folder: URL, isCharted: Bool = false,
        _ record: @escaping Generator.Record
    ) {
        let file = folder.appendingPathComponent(name + ".json")
        self.init(name: name, file: file, lineup: lineup, isCharted: isCharted) {
            try Generator.write(
                .records(count), of: record, as: [.smallLines, .oneAirport].contains(lineup) ? .lines : .array, to: file
            )
        }
    }
}
