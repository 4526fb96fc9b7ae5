import StreamDecode

/// A flat model of a nested record.
struct Venue: Codable {
    private enum FileKeys: CodingKey {
        case id, address, city, position, lat, lon, phones
    }

    let id: Int
    let city: String
    let lat: Double
    let lon: Double
    let phone: String

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: FileKeys.self)
        let address = try container.nestedContainer(keyedBy: FileKeys.self, forKey: .address)
        let position = try address.nestedContainer(keyedBy: FileKeys.self, forKey: .position)
        var phones = try container.nestedUnkeyedContainer(forKey: .phones)
        id = try container.decode(Int.self, forKey: .id)
        city = try address.decode(String.self, forKey: .city)
        lat = try position.decode(Double.self, forKey: .lat)
        lon = try position.decode(Double.self, forKey: .lon)
        phone = try phones.decode(String.self)
    }

    func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: FileKeys.self)
        try container.encode(id, forKey: .id)
        var address = container.nestedContainer(keyedBy: FileKeys.self, forKey: .address)
        try address.encode(city, forKey: .city)
        var position = address.nestedContainer(keyedBy: FileKeys.self, forKey: .position)
        try position.encode(lat, forKey: .lat)
        try position.encode(lon, forKey: .lon)
        var phones = container.nestedUnkeyedContainer(forKey: .phones)
        try phones.encode(phone)
    }
}

struct MappedVenue: ReversibleMappable {
    let id: Int
    let city: String
    let lat: Double
    let lon: Double
    let phone: String

    init(map: Mapper) throws {
        id = try map.from("id")
        city = try map.from("address.city")
        lat = try map.from("address.position.lat")
        lon = try map.from("address.position.lon")
        phone = try map.from("phones[0]")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(id, to: "id")
        try map.write(city, to: "address.city")
        try map.write(lat, to: "address.position.lat")
        try map.write(lon, to: "address.position.lon")
        try map.write(phone, to: "phones[0]")
    }
}
