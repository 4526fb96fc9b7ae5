import StreamDecode

// The records of `airports-runways.json` again, with an enum in place of one string.

enum Surface: String, Codable, Sendable {
    case rigid, flexible, gravel, sealed, unpaved, other
}

struct SurfaceAirport: Codable, Sendable {
    let name: String
    let iata: String
    let icao: String
    let coordinates: [Double]
    let runways: [SurfaceRunway]
}

struct SurfaceRunway: Codable, Sendable {
    let direction: String
    let distance: Int
    let surface: Surface
}

struct MappedSurfaceAirport: Mappable, Encodable {
    let name: String
    let iata: String
    let icao: String
    let coordinates: [Double]
    let runways: [MappedSurfaceRunway]

    init(map: Mapper) throws {
        name = try map.from("name")
        iata = try map.from("iata")
        icao = try map.from("icao")
        coordinates = try map.from("coordinates")
        runways = try map.from("runways")
    }
}

struct MappedSurfaceRunway: Mappable, Encodable {
    let direction: String
    let distance: Int
    let surface: Surface

    init(map: Mapper) throws {
        direction = try map.from("direction")
        distance = try map.from("distance")
        surface = try map.from("surface")
    }
}
