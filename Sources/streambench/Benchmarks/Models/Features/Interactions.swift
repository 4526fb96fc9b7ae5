import StreamDecode

/// An enum whose case is named by a tag beside its fields.
enum Interaction: Codable {
    struct Click: Codable {
        let x: Int
        let y: Int
        let target: String
    }

    struct Purchase: Codable {
        let item: String
        let price: Double
        let quantity: Int
    }

    enum Tag: String, Decodable {
        case click, purchase, search
    }

    private enum FileKeys: CodingKey {
        case type, query
    }

    case click(Click)
    case purchase(Purchase)
    case search(query: String)

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: FileKeys.self)
        switch try container.decode(Tag.self, forKey: .type) {
        case .click: self = .click(try Click(from: decoder))
        case .purchase: self = .purchase(try Purchase(from: decoder))
        case .search: self = .search(query: try container.decode(String.self, forKey: .query))
        }
    }
}

enum MappedInteraction: Mappable, Encodable {
    struct Click: Mappable, Encodable {
        let x: Int
        let y: Int
        let target: String

        init(map: Mapper) throws {
            x = try map.from("x")
            y = try map.from("y")
            target = try map.from("target")
        }
    }

    struct Purchase: Mappable, Encodable {
        let item: String
        let price: Double
        let quantity: Int

        init(map: Mapper) throws {
            item = try map.from("item")
            price = try map.from("price")
            quantity = try map.from("quantity")
        }
    }

    case click(Click)
    case purchase(Purchase)
    case search(query: String)

    init(map: Mapper) throws {
        switch try map.from("type") as Interaction.Tag {
        case .click: self = .click(try map.from(""))
        case .purchase: self = .purchase(try map.from(""))
        case .search: self = .search(query: try map.from("query"))
        }
    }
}
