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
}

struct MappedVenue: Mappable, Encodable {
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
}
