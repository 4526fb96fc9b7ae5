import StreamDecode

/// Its keys are spelled otherwise in the file.
struct Product: Codable {
    static let keyRules: [KeyRule] = [.rename("desc", to: "summary"), .rename("qty", to: "quantity"), .ignoreCase]

    let sku: String
    let summary: String
    let quantity: Int
    let price: Double
    let inStock: Bool
}

struct MappedProduct: ReversibleMappable {
    let sku: String
    let summary: String
    let quantity: Int
    let price: Double
    let inStock: Bool

    init(map: Mapper) throws {
        sku = try map.from("sku")
        summary = try map.from("summary")
        quantity = try map.from("quantity")
        price = try map.from("price")
        inStock = try map.from("inStock")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(sku, to: "sku")
        try map.write(summary, to: "summary")
        try map.write(quantity, to: "quantity")
        try map.write(price, to: "price")
        try map.write(inStock, to: "inStock")
    }
}

/// The file's own spellings, which are the fastest way for `JSONDecoder`.
struct SpelledProduct: Codable {
    private enum FileKeys: String, CodingKey {
        case sku = "SKU"
        case summary = "desc"
        case quantity = "qty"
        case price = "Price"
        case inStock = "InStock"
    }

    let sku: String
    let summary: String
    let quantity: Int
    let price: Double
    let inStock: Bool

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: FileKeys.self)
        sku = try container.decode(String.self, forKey: .sku)
        summary = try container.decode(String.self, forKey: .summary)
        quantity = try container.decode(Int.self, forKey: .quantity)
        price = try container.decode(Double.self, forKey: .price)
        inStock = try container.decode(Bool.self, forKey: .inStock)
    }
}
