import StreamDecode

/// Half of its keys are absent from each record.
struct Profile: DeclaresDefaults, Encodable {
    var name: String = "guest"
    var age: Int = 18
    var language: String? = "en"
    var score: Double = 0.5
    var isPublic: Bool = true
    var theme: String?
    var pageSize: Int = 25
    var tags: [String] = []
}

struct MappedProfile: ReversibleMappable {
    let name: String
    let age: Int
    let language: String
    let score: Double
    let isPublic: Bool
    let theme: String?
    let pageSize: Int
    let tags: [String]

    init(map: Mapper) throws {
        name = try map.from("name", default: "guest")
        age = try map.from("age", default: 18)
        language = try map.from("language", default: "en")
        score = try map.from("score", default: 0.5)
        isPublic = try map.from("isPublic", default: true)
        theme = try map.from("theme")
        pageSize = try map.from("pageSize", default: 25)
        tags = try map.from("tags", default: [])
    }

    func write(to map: inout MapWriter) throws {
        try map.write(name, to: "name")
        try map.write(age, to: "age")
        try map.write(language, to: "language")
        try map.write(score, to: "score")
        try map.write(isPublic, to: "isPublic")
        try map.write(theme, to: "theme")
        try map.write(pageSize, to: "pageSize")
        try map.write(tags, to: "tags")
    }
}

/// The same defaults, as people write them by hand for `JSONDecoder`.
struct FallbackProfile: Codable {
    let name: String
    let age: Int
    let language: String
    let score: Double
    let isPublic: Bool
    let theme: String?
    let pageSize: Int
    let tags: [String]

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        name = try container.decodeIfPresent(String.self, forKey: .name) ?? "guest"
        age = try container.decodeIfPresent(Int.self, forKey: .age) ?? 18
        language = try container.decodeIfPresent(String.self, forKey: .language) ?? "en"
        score = try container.decodeIfPresent(Double.self, forKey: .score) ?? 0.5
        isPublic = try container.decodeIfPresent(Bool.self, forKey: .isPublic) ?? true
        theme = try container.decodeIfPresent(String.self, forKey: .theme)
        pageSize = try container.decodeIfPresent(Int.self, forKey: .pageSize) ?? 25
        tags = try container.decodeIfPresent([String].self, forKey: .tags) ?? []
    }
}
