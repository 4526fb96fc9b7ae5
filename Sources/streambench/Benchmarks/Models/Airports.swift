import StreamDecode

/// A record of `Fixtures/airports.json` and of generated airport files.
struct Airport: Codable, Equatable, Sendable {
    let icao: String
    let iata: String
    let name: String
    let city: String?
    let region: String?
    let country: String
    let elevation: Int
    let lat: Double
    let lon: Double
    let tz: String
}

struct MappedAirport: ReversibleMappable {
    let icao: String
    let iata: String
    let name: String
    let city: String?
    let region: String?
    let country: String
    let elevation: Int
    let lat: Double
    let lon: Double
    let tz: String

    init(map: Mapper) throws {
        icao = try map.from("icao")
        iata = try map.from("iata")
        name = try map.from("name")
        city = try map.from("city")
        region = try map.from("region")
        country = try map.from("country")
        elevation = try map.from("elevation")
        lat = try map.from("lat")
        lon = try map.from("lon")
        tz = try map.from("tz")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(icao, to: "icao")
        try map.write(iata, to: "iata")
        try map.write(name, to: "name")
        try map.write(city, to: "city")
        try map.write(region, to: "region")
        try map.write(country, to: "country")
        try map.write(elevation, to: "elevation")
        try map.write(lat, to: "lat")
        try map.write(lon, to: "lon")
        try map.write(tz, to: "tz")
    }
}

/// A record of `airports-runways.json`.
struct RunwayAirport: Codable, Sendable {
    let name: String
    let iata: String
    let icao: String
    let coordinates: [Double]
    let runways: [Runway]
}

struct MappedRunwayAirport: ReversibleMappable {
    let name: String
    let iata: String
    let icao: String
    let coordinates: [Double]
    let runways: [MappedRunway]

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

/// A runway of such an airport.
struct Runway: Codable, Sendable {
    let direction: String
    let distance: Int
    let surface: String
}

struct MappedRunway: ReversibleMappable {
    let direction: String
    let distance: Int
    let surface: String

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

/// A record of `airports-untidy.json`, whose coordinates are strings and whose status is a number.
struct UntidyAirport: Codable {
    let name: String
    let lat: Double?
    let lon: Double?
    let status: Bool
}

/// The same record, with the fallbacks that people write by hand for `JSONDecoder`.
struct FallbackAirport: Codable {
    let name: String
    let lat: Double?
    let lon: Double?
    let status: Bool

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        func coordinate(_ key: CodingKeys) -> Double? {
            (try? container.decode(Double.self, forKey: key))
                ?? (try? container.decode(String.self, forKey: key)).flatMap(Double.init)
        }
        name = (try? container.decode(String.self, forKey: .name)) ?? ""
        lat = coordinate(.lat)
        lon = coordinate(.lon)
        status =
            (try? container.decode(Bool.self, forKey: .status))
            ?? ((try? container.decode(Int.self, forKey: .status)) ?? 0 != 0)
    }
}

/// An `Airport` whose elevation is a number in a string, with the transform that people write for `JSONDecoder`.
struct QuotedAirport: Codable {
    struct Elevation: Codable {
        let feet: Int

        init(from decoder: any Decoder) throws {
            let container = try decoder.singleValueContainer()
            guard let feet = Int(try container.decode(String.self)) else {
                throw DecodingError.dataCorruptedError(in: container, debugDescription: "Expected a number.")
            }
            self.feet = feet
        }

        func encode(to encoder: any Encoder) throws { try feet.encode(to: encoder) }
    }

    let icao: String
    let iata: String
    let name: String
    let city: String?
    let region: String?
    let country: String
    let elevation: Elevation
    let lat: Double
    let lon: Double
    let tz: String
}
