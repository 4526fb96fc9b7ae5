import Foundation
import StreamDecode

/// The work of `cat`: writes the records of files as JSON Lines.
struct RecordPrinter {
    private let arguments: Arguments
    private let limit: Int
    private let repairs: RepairLog = RepairLog()
    private var decoder: StreamDecoder
    private let fieldNames: [String]?
    /// Reads the objects that are put together here.
    private var composer: StreamDecoder

    init(_ arguments: Arguments) throws {
        let fields = try arguments["--fields"].map(FieldSelection.paths)
        (self.arguments, self.fieldNames) = (arguments, fields?.map(\.name))
        self.limit = try arguments.number("--limit") ?? .max
        // A bar would be drawn among the records.
        self.decoder = try StreamDecoder(arguments, progress: nil, repairs: repairs)
        self.composer = decoder.withoutRepairs
        composer.limits.maxDepth = .max
        // Records are printed as they are, so only broken lines and keys are the rules' business.
        decoder.leniency.formIntersection([.skipInvalidElements, .replaceInvalidUnicode])
        if let key = FieldSelection.pathsKey { decoder.userInfo[key] = fields?.map(\.path) }
    }

    /// The records before an error are written too.
    func print(to destination: JSONDestination, note: (String) -> Void) throws {
        var encoder = StreamEncoder()
        encoder.nonConformingFloatEncodingStrategy = .convertToString(
            positiveInfinity: "Infinity", negativeInfinity: "-Infinity", nan: "NaN")
        let writer = try RecordWriter(to: destination, format: .lines, encoder: encoder)
        var (missing, notes) = (Set(fieldNames ?? []), Set<String>())
        var earlier: RecordCall?
        let reading = Result {
            try RecordCall.forEach(arguments) { call, file in
                try call.guess(from: file, decoder: decoder, mayChoosePath: !arguments.has("--at"), earlier: earlier)
                    .filter { notes.insert($0).inserted }.forEach(note)
                if !call.path.components.isEmpty { earlier = call }
                try print(call, to: writer, missing: &missing)
                return writer.count < limit
            }
        }
        defer { if repairs.count > 0 { note("Repaired while reading:\n\(repairs)") } }
        try writer.finish()
        try reading.get()
        for name in fieldNames ?? [] where missing.contains(name) && writer.count > 0 {
            note("streambench: no record has \(name).")
        }
    }

    /// - Parameter missing: The fields that no record has had.
    private func print(_ call: RecordCall, to writer: RecordWriter, missing: inout Set<String>) throws {
        guard let fieldNames else {
            try call.read(RawJSON.self, with: decoder, limit: limit - writer.count) { try writer.append(entry($1, $0)) }
            return
        }
        try call.read(FieldSelection.self, with: decoder, limit: limit - writer.count) { selection, key in
            let members = zip(fieldNames, selection.values).compactMap { name, value in value.map { (name, $0.data) } }
            if !missing.isEmpty { missing.subtract(members.map(\.0)) }
            try writer.append(entry(key, object(members)))
        }
    }

    /// A member keeps its key, in the form of jq's `to_entries`.
    private func entry(_ key: String?, _ value: RawJSON) throws -> RawJSON {
        try key.map { try object([("key", Self.quoted($0)), ("value", value.data)]) } ?? value
    }

    private func object(_ members: [(name: String, text: Data)]) throws -> RawJSON {
        var text = Data("{".utf8)
        for (name, value) in members {
            text += (text.count > 1 ? Data(",".utf8) : Data()) + Self.quoted(name) + ":".utf8 + value
        }
        return try composer.decode(RawJSON.self, from: text + "}".utf8)
    }

    private static func quoted(_ text: String) -> Data { Data(JSONValue.string(text).description.utf8) }
}
