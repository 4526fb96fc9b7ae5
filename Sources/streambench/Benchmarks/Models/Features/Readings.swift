import StreamDecode

/// A line of about 45 bytes.
struct Reading: Codable {
    let sensor: String
    let time: Int
    let value: Double
}

struct MappedReading: ReversibleMappable {
    let sensor: String
    let time: Int
    let value: Double

    init(map: Mapper) throws {
        sensor = try map.from("sensor")
        time = try map.from("time")
        value = try map.from("value")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(sensor, to: "sensor")
        try map.write(time, to: "time")
        try map.write(value, to: "value")
    }
}
