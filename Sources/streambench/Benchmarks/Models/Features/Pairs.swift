import StreamDecode

/// A record that is mostly values of one type, such as `URL`, `UUID` or `Decimal`.
struct Pair<Value: Codable>: Codable {
    let id: Int
    let current: Value
    let previous: Value?
}

struct MappedPair<Value: Codable>: Mappable, Encodable {
    let id: Int
    let current: Value
    let previous: Value?

    init(map: Mapper) throws {
        id = try map.from("id")
        current = try map.from("current")
        previous = try map.from("previous")
    }
}
