/// The kinds of model that the streams of generated airports are timed with.
enum AirportModel: String, CaseIterable {
    case decodable
    #if MACROS
    case macro
    #endif

    var title: String { self == .decodable ? "Decodable" : "@Mappable" }

    var type: any (Codable & Sendable).Type {
        switch self {
        case .decodable: Airport.self
        #if MACROS
        case .macro: MacroPlaces.Airport.self
        #endif
        }
    }
}
