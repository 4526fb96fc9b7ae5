import Foundation
import StreamDecode

/// Writes records as JSON Lines.
struct RecordPrinter {
    private let call: RecordCall
    private var decoder: StreamDecoder
    private let fieldNames: [String]?
    /// Reads the objects that are put together here.
    private var composer: StreamDecoder = StreamDecoder()

    /// - Parameter fields: The value of `--fields`.
    init(_ call: RecordCall, decoder: StreamDecoder, fields: String?) throws {
        let fields = try fields.map(FieldSelection.paths)
        (self.call, self.decoder, self.fieldNames) = (call, decoder, fields?.map(\.name))
        // Records are printed as they are, so only broken lines and keys are the rules' business.
        self.decoder.leniency.formIntersection([.skipInvalidElements, .replaceInvalidUnicode])
        if let key = FieldSelection.pathsKey { self.decoder.userInfo[key] = fields?.map(\.path) }
        (composer.parser, composer.syntax, composer.limits.maxDepth) = (decoder.parser, decoder.syntax, .max)
    }

    /// The records before an error are written too. Returns the fields that no record had.
    @discardableResult
    func print(to destination: JSONDestination, limit: Int = .max) throws -> [String] {
        let encoder = JSONEncoder()
        encoder.nonConformingFloatEncodingStrategy = .convertToString(
            positiveInfinity: "Infinity", negativeInfinity: "-Infinity", nan: "NaN")
        let writer = try RecordWriter(to: destination, format: .lines, encoder: encoder)
        var missing = Set(fieldNames ?? [])
        let reading = Result {
            guard let fieldNames else {
                return try call.read(RawJSON.self, with: decoder, limit: limit) { try writer.append(entry($1, $0)) }
            }
            return try call.read(FieldSelection.self, with: decoder, limit: limit) { selection, key in
                let members = zip(fieldNames, selection.values).compactMap { name, value in
                    value.map { (name, $0.data) }
                }
                if !missing.isEmpty { missing.subtract(members.map(\.0)) }
                try writer.append(entry(key, object(members)))
            }
        }
        try writer.finish()
        return try reading.get() == 0 ? [] : fieldNames?.filter(missing.contains) ?? []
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
