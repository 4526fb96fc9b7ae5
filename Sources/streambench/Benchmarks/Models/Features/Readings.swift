import StreamDecode

/// A line of about 45 bytes.
struct Reading: Codable {
    let sensor: String
    let time: Int
    let value: Double
}

struct MappedReading: Mappable, Encodable {
    let sensor: String
    let time: Int
    let value: Double

    init(map: Mapper) throws {
        sensor = try map.from("sensor")
        time = try map.from("time")
        value = try map.from("value")
    }
}
