import StreamDecode

/// A record of `Fixtures/provinces.json` and of generated province files.
struct Province: Codable, Sendable {
    let code: String
    let name: String
    let center: [Double]?
    let cities: [City]
}

struct MappedProvince: ReversibleMappable {
    let code: String
    let name: String
    let center: [Double]?
    let cities: [MappedCity]

    init(map: Mapper) throws {
        code = try map.from("code")
        name = try map.from("name")
        center = try map.from("center")
        cities = try map.from("cities")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(code, to: "code")
        try map.write(name, to: "name")
        try map.write(center, to: "center")
        try map.write(cities, to: "cities")
    }
}

/// A city of such a province.
struct City: Codable, Sendable {
    let code: String
    let name: String
    let center: [Double]?
    let districts: [District]
}

struct MappedCity: ReversibleMappable {
    let code: String
    let name: String
    let center: [Double]?
    let districts: [MappedDistrict]

    init(map: Mapper) throws {
        code = try map.from("code")
        name = try map.from("name")
        center = try map.from("center")
        districts = try map.from("districts")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(code, to: "code")
        try map.write(name, to: "name")
        try map.write(center, to: "center")
        try map.write(districts, to: "districts")
    }
}

/// A district of such a city.
struct District: Codable, Sendable {
    let code: String
    let name: String
    let center: [Double]?
}

struct MappedDistrict: ReversibleMappable {
    let code: String
    let name: String
    let center: [Double]?

    init(map: Mapper) throws {
        code = try map.from("code")
        name = try map.from("name")
        center = try map.from("center")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(code, to: "code")
        try map.write(name, to: "name")
        try map.write(center, to: "center")
    }
}

/// A record of `provinces-nested.json`.
struct Region: Codable, Sendable {
    let code: String
    let name: String
    let children: [Region]?
}

struct MappedRegion: ReversibleMappable {
    let code: String
    let name: String
    let children: [MappedRegion]?

    init(map: Mapper) throws {
        code = try map.from("code")
        name = try map.from("name")
        children = try map.from("children")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(code, to: "code")
        try map.write(name, to: "name")
        try map.write(children, to: "children")
    }
}

/// A record of `streets.json`.
struct Street: Codable, Sendable {
    let code: String
    let name: String
    let areaCode: String
    let provinceCode: String
    let cityCode: String
}

struct MappedStreet: ReversibleMappable {
    let code: String
    let name: String
    let areaCode: String
    let provinceCode: String
    let cityCode: String

    init(map: Mapper) throws {
        code = try map.from("code")
        name = try map.from("name")
        areaCode = try map.from("areaCode")
        provinceCode = try map.from("provinceCode")
        cityCode = try map.from("cityCode")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(code, to: "code")
        try map.write(name, to: "name")
        try map.write(areaCode, to: "areaCode")
        try map.write(provinceCode, to: "provinceCode")
        try map.write(cityCode, to: "cityCode")
    }
}

/// A record of `provinces-small.json`.
struct Area: Codable {
    let areaCode: String
    let name: String
    let city: [Area]?
    let district: [Area]?
}
