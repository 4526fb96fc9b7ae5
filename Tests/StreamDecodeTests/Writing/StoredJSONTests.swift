import Foundation
import StreamDecode
import Testing

/// What one of the writers of a release made of a model.
struct StoredSample: Codable {
    let model: String
    let writer: String
    /// The readers of that release that gave the model's value back.
    let readers: [String]
    let json: String

    static func read<Model: Decodable>(_ type: Model.Type, from json: String, by reader: String) throws -> Model? {
        func deserialize<Own: Deserializable>(_ type: Own.Type) throws -> Any { try type.deserialize(json: json) }
        switch reader {
        case "StreamDecoder": return try StreamDecoder().decode(type, from: .string(json))
        case "JSONDecoder": return try JSONDecoder().decode(type, from: Data(json.utf8))
        case "init(JSONString:)": return try (type as? any Mappable.Type)?.init(JSONString: json) as? Model
        case "deserialize": return try (type as? any Deserializable.Type).map { try deserialize($0) } as? Model
        default: throw Boom()
        }
    }
}

@Suite struct StoredJSONTests {
    @Test func whatAReleaseWroteReadsBackToTheSameValues() throws {
        func check<Model: Codable & Equatable>(_ value: Model, _ sample: StoredSample) throws {
            for reader in sample.readers {
                let found = try StoredSample.read(Model.self, from: sample.json, by: reader)
                #expect(found == value, "\(sample.model), from \(sample.writer) to \(reader)")
            }
        }
        let samples = try StreamDecoder()
            .lines(StoredSample.self, from: .file(RealData.fixture("written/264c741.jsonl"))).collect()
        for (name, value) in StoredModels.values {
            let own = samples.filter { $0.model == name }
            #expect(own.count >= 5, "\(name)")
            for sample in own { try check(value, sample) }
        }
    }
}
