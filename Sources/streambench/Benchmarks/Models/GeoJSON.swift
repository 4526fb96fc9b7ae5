import StreamDecode

/// The root of `canada.json`.
struct FeatureCollection: Codable, Sendable {
    let type: String
    let features: [Feature]
}

struct MappedFeatureCollection: ReversibleMappable {
    let type: String
    let features: [MappedFeature]

    init(map: Mapper) throws {
        type = try map.from("type")
        features = try map.from("features")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(type, to: "type")
        try map.write(features, to: "features")
    }
}

/// A shape with its properties.
struct Feature: Codable, Sendable {
    let type: String
    let properties: [String: String]
    let geometry: Polygon
}

struct MappedFeature: ReversibleMappable {
    let type: String
    let properties: [String: String]
    let geometry: MappedPolygon

    init(map: Mapper) throws {
        type = try map.from("type")
        properties = try map.from("properties")
        geometry = try map.from("geometry")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(type, to: "type")
        try map.write(properties, to: "properties")
        try map.write(geometry, to: "geometry")
    }
}

/// Rings of points.
struct Polygon: Codable, Sendable {
    let type: String
    let coordinates: [[[Double]]]
}

struct MappedPolygon: ReversibleMappable {
    let type: String
    let coordinates: [[[Double]]]

    init(map: Mapper) throws {
        type = try map.from("type")
        coordinates = try map.from("coordinates")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(type, to: "type")
        try map.write(coordinates, to: "coordinates")
    }
}
