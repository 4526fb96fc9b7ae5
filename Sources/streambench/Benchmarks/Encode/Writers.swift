import Foundation
import StreamDecode

/// The models of one file, which have been read, and the ways to write them.
struct Writers {
    private(set) var works: [(way: WritingWay, write: () throws -> any JSONOutput)] = []

    /// Reads the file with a model of each kind.
    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    init<Model: Codable>(
        _ type: Model.Type, mapped: (any Codable.Type)? = nil, macro: (any Codable.Type)? = nil, from input: BenchInput,
        decoder: StreamDecoder = StreamDecoder(), keys: JSONEncoder.KeyEncodingStrategy = .useDefaultKeys,
        dates: JSONEncoder.DateEncodingStrategy? = nil
    ) throws {
        let (reference, model) = (JSONEncoder(), try decoder.decode(type, from: input.source))
        var encoder = StreamEncoder()
        (reference.keyEncodingStrategy, encoder.keyEncodingStrategy) = (keys, keys)
        if let dates { (reference.dateEncodingStrategy, encoder.dateEncodingStrategy) = (dates, dates) }
        works = [(.reference, { try reference.encode(model) }), (.encodable, { try encoder.encode(model) })]
        for case let (way, type?) in [(WritingWay.mappable, mapped), (.macro, macro)] {
            let model = try decoder.decode(type, from: input.source)
            works.append((way, { try encoder.encode(model) }))
        }
        // It has no settings.
        if case .useDefaultKeys = keys, dates == nil {
            let whole = Whole(model: model)
            works.append((.oneLine, { try whole.toJSONString() }))
        }
    }

    /// Each record by itself, as a line.
    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    init(
        lines type: (some Codable).Type, mapped: (some Codable).Type, macro: (any Codable.Type)?, from input: BenchInput
    ) throws {
        let (reference, encoder) = (JSONEncoder(), StreamEncoder())
        func add(_ way: WritingWay, _ type: (some Codable).Type) throws {
            let records = try StreamDecoder().lines(type, from: input.source).collect()
            works.append((way, { try records.map(way == .reference ? reference.encode : encoder.encode) }))
        }
        try add(.reference, type)
        try add(.encodable, type)
        try add(.mappable, mapped)
        if let macro { try add(.macro, macro) }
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
