import Foundation

extension Lineup {
    static var hasMacroModels: Bool { Lineup.airports.macroModel != nil }
    /// The model that `@Mappable` writes for the file, or for one of its lines. Without the trait `Macros` there is none.
    var macroModel: (any Codable.Type)? {
        #if MACROS
        switch self {
        case .airports, .twoCores, .mistyped: [MacroPlaces.Airport].self
        case .oneAirport: MacroPlaces.Airport.self
        case .provinces: [MacroPlaces.Province].self
        case .runways: [MacroPlaces.RunwayAirport].self
        case .surfaces: [MacroPlaces.SurfaceAirport].self
        case .regions: [MacroPlaces.Region].self
        case .streets: [MacroPlaces.Street].self
        case .canada: MacroPlaces.FeatureCollection.self
        case .twitter: MacroTwitter.Search.self
        case .citm: MacroCitm.Catalog.self
        case .enums: [MacroFeatures.Ticket].self
        case .taggedEnum: [MacroFeatures.Interaction].self
        case .dictionaries: [MacroFeatures.Release].self
        case .jsonValues: [MacroFeatures.LooseRelease].self
        case .urls: [MacroFeatures.Pair<URL>].self
        case .uuids: [MacroFeatures.Pair<UUID>].self
        case .decimals: [MacroFeatures.Pair<Decimal>].self
        case .datePairs: [MacroFeatures.Pair<Date>].self
        case .escapes: [MacroFeatures.Pair<String>].self
        case .classes: [MacroFeatures.Employee].self
        case .keyPaths: [MacroFeatures.Venue].self
        case .anyOf: [MacroFeatures.Contact].self
        case .keyRules: [MacroFeatures.Product].self
        case .declaredDefaults: [MacroFeatures.Profile].self
        case .smallLines: MacroFeatures.Reading.self
        default: nil
        }
        #else
        nil
        #endif
    }
}
