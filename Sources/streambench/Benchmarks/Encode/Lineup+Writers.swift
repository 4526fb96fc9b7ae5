import Foundation
import StreamDecode

extension Lineup {
    /// The same models that `contenders` read.
    func writers(of input: BenchInput) throws -> Writers {
        func writers(
            _ type: any Codable.Type, _ mapped: (any Codable.Type)? = nil, _ decoder: StreamDecoder = StreamDecoder()
        ) throws -> Writers {
            try Writers(type, mapped: mapped, macro: macroModel, from: input, decoder: decoder)
        }
        var decoder = StreamDecoder()
        switch self {
        case .oneAirport: return try writers(Airport.self, MappedAirport.self)
        case .airports, .twoCores: return try writers([Airport].self, [MappedAirport].self)
        case .mistyped: return try writers([Airport].self, [MappedAirport].self, .lenient)
        case .provinces: return try writers([Province].self, [MappedProvince].self)
        case .runways: return try writers([RunwayAirport].self, [MappedRunwayAirport].self)
        case .surfaces: return try writers([SurfaceAirport].self, [MappedSurfaceAirport].self)
        case .untidy: return try writers([UntidyAirport].self, nil, .lenient)
        case .areas: return try writers([Area].self)
        case .regions: return try writers([Region].self, [MappedRegion].self)
        case .dynamicKeys: return try writers([String: [String: [String: [String]]]].self)
        case .streets: return try writers([Street].self, [MappedStreet].self)
        case .canada: return try writers(FeatureCollection.self, MappedFeatureCollection.self)
        case .twitter: return try writers(Twitter.Search.self, MappedTwitter.Search.self)
        case .citm: return try writers(Citm.Catalog.self, MappedCitm.Catalog.self)
        case .optionals: return try writers([ManyOptionals].self)
        case .hundredFields: return try writers([HundredFields].self)
        case .twoFields: return try writers([TwoFields].self)
        case .enums: return try writers([Ticket].self, [MappedTicket].self)
        case .taggedEnum: return try writers([Interaction].self, [MappedInteraction].self)
        case .dictionaries: return try writers([Release].self, [MappedRelease].self)
        case .jsonValues: return try writers([LooseRelease].self, [MappedLooseRelease].self)
        case .urls: return try writers([Pair<URL>].self, [MappedPair<URL>].self)
        case .uuids: return try writers([Pair<UUID>].self, [MappedPair<UUID>].self)
        case .decimals: return try writers([Pair<Decimal>].self, [MappedPair<Decimal>].self)
        case .escapes: return try writers([Pair<String>].self, [MappedPair<String>].self)
        case .classes: return try writers([Employee].self, [MappedEmployee].self)
        case .keyPaths: return try writers([Venue].self, [MappedVenue].self)
        case .anyOf: return try writers([Contact].self, [MappedContact].self)
        case .declaredDefaults: return try writers([FallbackProfile].self, [MappedProfile].self)
        case .smallLines:
            return try Writers(lines: Reading.self, mapped: MappedReading.self, macro: macroModel, from: input)
        case .keyRules:
            decoder.keyRules = Product.keyRules
            return try writers([Product].self, [MappedProduct].self, decoder)
        case .snakeCase:
            decoder.keyDecodingStrategy = .convertFromSnakeCase
            return try Writers([Order].self, from: input, decoder: decoder, keys: .convertToSnakeCase)
        case .dates:
            decoder.dateDecodingStrategy = .iso8601
            return try Writers([Flight].self, from: input, decoder: decoder, dates: .iso8601)
        case .datePairs:
            decoder.dateDecodingStrategy = .iso8601
            return try Writers(
                [Pair<Date>].self, mapped: [MappedPair<Date>].self, macro: macroModel, from: input, decoder: decoder,
                dates: .iso8601)
        case .anyFile: return try writers(JSONValue.self)
        case .anyLargeFile:
            throw RunError("--encode needs a file of one value, and of at most \(Workload.maxTreeBytes.asSize).")
        }
    }
}
