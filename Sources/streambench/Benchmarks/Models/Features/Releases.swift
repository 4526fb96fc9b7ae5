import StreamDecode

/// Mostly dictionaries, with string and integer keys.
struct Release: Codable {
    let name: String
    let dependencies: [String: String]
    let downloads: [Int: Int]
}

struct MappedRelease: ReversibleMappable {
    let name: String
    let dependencies: [String: String]
    let downloads: [Int: Int]

    init(map: Mapper) throws {
        name = try map.from("name")
        dependencies = try map.from("dependencies")
        downloads = try map.from("downloads")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(name, to: "name")
        try map.write(dependencies, to: "dependencies")
        try map.write(downloads, to: "downloads")
    }
}

/// The same records, with those parts left as they are.
struct LooseRelease: Codable {
    let name: String
    let dependencies: JSONValue
    let downloads: JSONValue
}

struct MappedLooseRelease: ReversibleMappable {
    let name: String
    let dependencies: JSONValue
    let downloads: JSONValue

    init(map: Mapper) throws {
        name = try map.from("name")
        dependencies = try map.from("dependencies")
        downloads = try map.from("downloads")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(name, to: "name")
        try map.write(dependencies, to: "dependencies")
        try map.write(downloads, to: "downloads")
    }
}

/// What people write for `JSONDecoder`, which has no type for any JSON.
enum AnyJSON: Codable {
    case null
    case bool(Bool)
    case number(Double)
    case string(String)
    case array([AnyJSON])
    case object([String: AnyJSON])

    init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        if container.decodeNil() {
            self = .null
        } else if let string = try? container.decode(String.self) {
            self = .string(string)
        } else if let number = try? container.decode(Double.self) {
            self = .number(number)
        } else if let bool = try? container.decode(Bool.self) {
            self = .bool(bool)
        } else if let members = try? container.decode([String: AnyJSON].self) {
            self = .object(members)
        } else {
            self = .array(try container.decode([AnyJSON].self))
        }
    }

    func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        switch self {
        case .null: try container.encodeNil()
        case .bool(let bool): try container.encode(bool)
        case .number(let number): try container.encode(number)
        case .string(let string): try container.encode(string)
        case .array(let elements): try container.encode(elements)
        case .object(let members): try container.encode(members)
        }
    }
}

struct ProbedRelease: Codable {
    let name: String
    let dependencies: AnyJSON
    let downloads: AnyJSON
}
