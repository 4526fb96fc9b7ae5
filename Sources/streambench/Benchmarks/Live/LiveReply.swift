import StreamDecode

/// A language model's structured reply.
struct LiveReply: Codable, Equatable {
    struct Item: Codable, Equatable {
        enum Unit: String, Codable, CaseIterable { case grams, millilitres, pieces }

        let name: String
        let quantity: Double
        let unit: Unit
        let preparationNotes: String?
        let tags: [String]
    }

    let title: String
    let items: [Item]

    /// The text of a reply of about this size, nearly all in its items.
    static func records(bytes: Int) throws -> [UInt8] {
        func item(_ number: Int) -> Item {
            Item(
                name: "Ingredient number \(number)", quantity: Double(number % 400) / 4,
                unit: Item.Unit.allCases[number % 3],
                preparationNotes: number % 4 == 0 ? nil : "Rinse, then chop \"finely\" à la julienne.",
                tags: ["fresh", "aisle \(number % 12)"])
        }
        let bytesPerItem = try text(of: LiveReply(title: "", items: (500..<600).map(item))).count / 100
        return try text(of: LiveReply(title: "Shopping list", items: (0...bytes / bytesPerItem).map(item)))
    }

    /// The same, nearly all in its title.
    static func longString(bytes: Int) throws -> [UInt8] {
        let line = "Whisk the eggs, then fold in the \"crème\" and rest it.\n"
        return try text(of: LiveReply(title: String(repeating: line, count: bytes / line.utf8.count + 1), items: []))
    }

    private static func text(of reply: LiveReply) throws -> [UInt8] { Array(try StreamEncoder().encode(reply)) }
}
