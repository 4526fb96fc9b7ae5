import Foundation
import StreamDecode

/// The models of one file, which have been read, and the ways to write them.
struct Writers {
    private(set) var works: [(way: WritingWay, write: () throws -> any JSONOutput)] = []

    /// Reads the file with a model of each kind.
    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    init<Model: Codable>(
        _ type: Model.Type, mapped: (any Codable.Type)? = nil, from input: BenchInput,
        decoder: StreamDecoder = StreamDecoder(), keys: JSONEncoder.KeyEncodingStrategy = .useDefaultKeys,
        dates: JSONEncoder.DateEncodingStrategy? = nil
    ) throws {
        let (reference, model) = (JSONEncoder(), try decoder.decode(type, from: input.source))
        var encoder = StreamEncoder()
        (reference.keyEncodingStrategy, encoder.keyEncodingStrategy) = (keys, keys)
        if let dates { (reference.dateEncodingStrategy, encoder.dateEncodingStrategy) = (dates, dates) }
        works = [(.reference, { try reference.encode(model) }), (.encodable, { try encoder.encode(model) })]
        if let mapped {
            let model = try decoder.decode(mapped, from: input.source)
            works.append((.mappable, { try encoder.encode(model) }))
        }
        // It has no settings.
        if case .useDefaultKeys = keys, dates == nil {
            let whole = Whole(model: model)
            works.append((.oneLine, { try whole.toJSONString() }))
        }
    }

    /// Each record by itself, as a line.
    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    init(lines type: (some Codable).Type, mapped: (some Codable).Type, from input: BenchInput) throws {
        func lines<Record>(_ records: [Record], _ encode: (Record) throws -> Data) throws -> [Data] {
            try records.map(encode)
        }
        let (reference, encoder) = (JSONEncoder(), StreamEncoder())
        let records = try StreamDecoder().lines(type, from: input.source).collect()
        let mappedRecords = try StreamDecoder().lines(mapped, from: input.source).collect()
        works = [
            (.reference, { try lines(records, reference.encode) }),
            (.encodable, { try lines(records, encoder.encode) }),
            (.mappable, { try lines(mappedRecords, encoder.encode) }),
        ]
    }
}

/// What a way of writing returns.
protocol JSONOutput {
    var data: Data { get }
}

extension Data: JSONOutput {
    var data: Data { self }
}

extension [Data]: JSONOutput {
    var data: Data { Data(joined(separator: [0x0A])) }
}

extension String: JSONOutput {
    var data: Data { Data(utf8) }
}

/// Gives any `Codable` model the call `toJSONString`.
private struct Whole<Model: Codable>: Mappable, Encodable {
    let model: Model

    func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(model)
    }
}

extension Whole {
    init(map: Mapper) throws { model = try map.from("") }
}
