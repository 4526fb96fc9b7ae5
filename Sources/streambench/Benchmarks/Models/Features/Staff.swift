import StreamDecode

class Person: Codable {
    let id: Int
    let name: String
}

/// A class that inherits some of its properties, and holds another class.
final class Employee: Person {
    final class Office: Codable {
        let city: String
        let floor: Int
    }

    private enum CodingKeys: CodingKey {
        case salary, office
    }

    let salary: Double
    let office: Office

    required init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        salary = try container.decode(Double.self, forKey: .salary)
        office = try container.decode(Office.self, forKey: .office)
        try super.init(from: decoder)
    }

    override func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(salary, forKey: .salary)
        try container.encode(office, forKey: .office)
        try super.encode(to: encoder)
    }
}

class MappedPerson: ReversibleMappable {
    let id: Int
    let name: String

    required init(map: Mapper) throws {
        id = try map.from("id")
        name = try map.from("name")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(id, to: "id")
        try map.write(name, to: "name")
    }
}

final class MappedEmployee: MappedPerson {
    final class Office: ReversibleMappable {
        let city: String
        let floor: Int

        init(map: Mapper) throws {
            city = try map.from("city")
            floor = try map.from("floor")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(city, to: "city")
            try map.write(floor, to: "floor")
        }
    }

    let salary: Double
    let office: Office

    required init(map: Mapper) throws {
        salary = try map.from("salary")
        office = try map.from("office")
        try super.init(map: map)
    }

    override func write(to map: inout MapWriter) throws {
        try map.write(salary, to: "salary")
        try map.write(office, to: "office")
        try super.write(to: &map)
    }
}
