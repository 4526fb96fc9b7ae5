import StreamDecode

/// Each property comes under one of several keys.
struct Contact: Codable {
    private enum FileKeys: CodingKey {
        case id, userId, uid, name, fullName, email, mail
    }

    let id: Int
    let name: String
    let email: String?

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: FileKeys.self)
        id =
            try container.decodeIfPresent(Int.self, forKey: .id) ?? container.decodeIfPresent(Int.self, forKey: .userId)
            ?? container.decode(Int.self, forKey: .uid)
        name =
            try container.decodeIfPresent(String.self, forKey: .name)
            ?? container.decode(String.self, forKey: .fullName)
        email =
            try container.decodeIfPresent(String.self, forKey: .email)
            ?? container.decodeIfPresent(String.self, forKey: .mail)
    }
}

struct MappedContact: ReversibleMappable {
    let id: Int
    let name: String
    let email: String?

    init(map: Mapper) throws {
        id = try map.from(anyOf: "id", "userId", "uid")
        name = try map.from(anyOf: "name", "fullName")
        email = try map.from(anyOf: "email", "mail")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(id, to: "id")
        try map.write(name, to: "name")
        try map.write(email, to: "email")
    }
}
