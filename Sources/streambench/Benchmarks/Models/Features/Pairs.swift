import StreamDecode

/// A record that is mostly values of one type, such as `URL`, `UUID` or `Decimal`.
struct Pair<Value: Codable>: Codable {
    let id: Int
    let current: Value
    let previous: Value?
}

struct MappedPair<Value: Codable>: ReversibleMappable {
    let id: Int
    let current: Value
    let previous: Value?

    init(map: Mapper) throws {
        id = try map.from("id")
        current = try map.from("current")
        previous = try map.from("previous")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(id, to: "id")
        try map.write(current, to: "current")
        try map.write(previous, to: "previous")
    }
}
