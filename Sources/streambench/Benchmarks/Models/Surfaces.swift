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

struct MappedSurfaceAirport: ReversibleMappable {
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

    func write(to map: inout MapWriter) throws {
        try map.write(name, to: "name")
        try map.write(iata, to: "iata")
        try map.write(icao, to: "icao")
        try map.write(coordinates, to: "coordinates")
        try map.write(runways, to: "runways")
    }
}

struct MappedSurfaceRunway: ReversibleMappable {
    let direction: String
    let distance: Int
    let surface: Surface

    init(map: Mapper) throws {
        direction = try map.from("direction")
        distance = try map.from("distance")
        surface = try map.from("surface")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(direction, to: "direction")
        try map.write(distance, to: "distance")
        try map.write(surface, to: "surface")
    }
}
