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
    /// A terminal obeys some characters that JSON allows in a string, so for one they are escaped.
    var isForTerminal: Bool = false

    init(_ arguments: Arguments) throws {
        let fields = try arguments["--fields"].map(FieldSelection.paths)
        (self.arguments, self.fieldNames) = (arguments, fields?.map(\.name))
        self.limit = try arguments.number("--limit") ?? .max
        // A bar would be drawn among the records.
        self.decoder = try StreamDecoder(arguments, progress: nil, repairs: repairs)
        self.composer = decoder.withoutRepairs
        (composer.limits.maxDepth, composer.leniency) = (.max, decoder.leniency.intersection(.replaceInvalidUnicode))
        // Records are printed as they are, so only broken lines and keys are the rules' business.
        decoder.leniency.formIntersection([.skipInvalidElements, .replaceInvalidUnicode])
        if let key = FieldSelection.pathsKey { decoder.userInfo[key] = fields?.map(\.path) }
    }

    private var encoder: StreamEncoder {
        var encoder = StreamEncoder()
        encoder.nonConformingFloatEncodingStrategy = .convertToString(
            positiveInfinity: "Infinity", negativeInfinity: "-Infinity", nan: "NaN")
        return encoder
    }

    /// The records before an error are written too.
    func print(to destination: JSONDestination, note: (String) -> Void) throws {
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
            try call.read(RawJSON.self, with: decoder, limit: limit - writer.count) {
                try writer.append(shown(entry($1, $0)))
            }
            return
        }
        try call.read(FieldSelection.self, with: decoder, limit: limit - writer.count) { selection, key in
            let members = zip(fieldNames, selection.values).compactMap { name, value in value.map { (name, $0.data) } }
            if !missing.isEmpty { missing.subtract(members.map(\.0)) }
            try writer.append(shown(entry(key, object(members))))
        }
    }

    private func shown(_ record: RawJSON) throws -> RawJSON {
        guard isForTerminal else { return record }
        // In plain JSON a carriage return can only be white space.
        let text = String(decoding: try encoder.encode(record).filter { $0 != 0x0D }, as: UTF8.self)
        return try composer.decode(RawJSON.self, from: .string(text.forTerminal))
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
