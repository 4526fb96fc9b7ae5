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

    enum Tag: String, Codable {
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

    func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: FileKeys.self)
        switch self {
        case .click(let click):
            try container.encode(Tag.click, forKey: .type)
            try click.encode(to: encoder)
        case .purchase(let purchase):
            try container.encode(Tag.purchase, forKey: .type)
            try purchase.encode(to: encoder)
        case .search(let query):
            try container.encode(Tag.search, forKey: .type)
            try container.encode(query, forKey: .query)
        }
    }
}

enum MappedInteraction: ReversibleMappable {
    struct Click: ReversibleMappable {
        let x: Int
        let y: Int
        let target: String

        init(map: Mapper) throws {
            x = try map.from("x")
            y = try map.from("y")
            target = try map.from("target")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(x, to: "x")
            try map.write(y, to: "y")
            try map.write(target, to: "target")
        }
    }

    struct Purchase: ReversibleMappable {
        let item: String
        let price: Double
        let quantity: Int

        init(map: Mapper) throws {
            item = try map.from("item")
            price = try map.from("price")
            quantity = try map.from("quantity")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(item, to: "item")
            try map.write(price, to: "price")
            try map.write(quantity, to: "quantity")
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

    func write(to map: inout MapWriter) throws {
        switch self {
        case .click(let click):
            try map.write(Interaction.Tag.click, to: "type")
            try map.write(click, to: "")
        case .purchase(let purchase):
            try map.write(Interaction.Tag.purchase, to: "type")
            try map.write(purchase, to: "")
        case .search(let query):
            try map.write(Interaction.Tag.search, to: "type")
            try map.write(query, to: "query")
        }
    }
}
