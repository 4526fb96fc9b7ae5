import Foundation
import StreamDecode
import Testing

private func decodeLikeFoundation<Value: Decodable & Equatable>(_ type: Value.Type, _ url: URL) throws -> Value {
    let value = try JSONDecoder().decode(type, from: Data(contentsOf: url))
    for decoder in StreamDecoder().withEachParser {
        // Not in `#expect` itself, which would print megabytes.
        let isEqual = try decoder.decode(type, from: .file(url)) == value
        #expect(isEqual, "\(decoder.parser.testDescription)")
    }
    return value
}

@Suite struct FixtureTests {
    @Test func airports() throws {
        struct Airport: Decodable, Equatable {
            let icao, iata, name, country, tz: String
            let city, region: String?
            let elevation: Int
            let lat, lon: Double
        }
        let url = RealData.fixture("airports.json")
        let airports = try decodeLikeFoundation([Airport].self, url)
        let isEqual = try StreamDecoder().parallelElements(Airport.self, from: .file(url)).collect() == airports
        #expect(airports.count == 7884 && isEqual)
    }

    @Test func provinces() throws {
        struct Region: Decodable, Equatable {
            let code, name: String
            let center: [Double]?
            let cities, districts: [Region]?
        }
        let cities = try decodeLikeFoundation([Region].self, RealData.fixture("provinces.json")).flatMap { $0.cities! }
        #expect(cities.count == 344 && cities.flatMap { $0.districts! }.count == 3133)
    }
}

@Suite(.enabled(if: RealData.isPresent)) struct RealFileTests {
    @Test func airportsWithRunways() throws {
        struct Runway: Decodable, Equatable {
            let direction, surface: String
            let distance: Int
        }
        struct Airport: Decodable, Equatable {
            let name, iata, icao: String
            let coordinates: [Double]
            let runways: [Runway]
        }
        let airports = try decodeLikeFoundation([Airport].self, RealData.url("airports-runways.json"))
        let distances = airports.flatMap(\.runways).map(\.distance)
        #expect((airports.count, distances.count, distances.reduce(0, +)) == (10_000, 13_353, 137_672_138))
    }

    @Test func untidyAirports() throws {
        struct AsWritten: Decodable, Equatable {
            let name, lat, lon, size: String?
            let status: Int
        }
        struct Airport: Decodable {
            let name: String
            let lat, lon: Double?
            let status: Bool
        }
        let url = RealData.url("airports-untidy.json")
        let written = try decodeLikeFoundation([AsWritten].self, url)
        #expect((written.count { $0.lat == nil }, written.count { $0.size == nil }) == (381, 180))
        let log = RepairLog()
        let airports = try StreamDecoder.lenient.with { $0.onRepair = log.record }.decode(
            [Airport].self, from: .file(url))
        #expect((airports.count, airports.count { !$0.status }) == (6726, 67))
        #expect(zip(airports, written).allSatisfy { $0.lat == $1.lat.flatMap(Double.init) && $0.name == $1.name ?? "" })
        #expect(
            log.rows.map { "\($0.path) \($0.count)" } == [
                "[*].status 6726", "[*].lat 6345", "[*].lon 6345", "[*].name 479",
            ])
    }

    @Test func provinces() throws {
        struct Area: Decodable, Equatable {
            let areaCode, name: String
            let city, district: [Area]?
        }
        struct Region: Decodable, Equatable {
            let code, name: String
            let children: [Region]?
            var count: Int { (children ?? []).reduce(1) { $0 + $1.count } }
        }
        let areas = try decodeLikeFoundation([Area].self, RealData.url("provinces-small.json"))
        let cities = areas.flatMap { $0.city! }
        #expect((areas.count, cities.count, cities.flatMap { $0.district ?? [] }.count) == (31, 367, 3383))
        #expect(
            try decodeLikeFoundation([Region].self, RealData.url("provinces-nested.json")).reduce(0) { $0 + $1.count }
                == 44_703)
    }

    @Test func streetsUnderDynamicKeys() throws {
        let url = RealData.url("provinces-dynamic-keys.json")
        let table = try decodeLikeFoundation([String: [String: [String: [String]]]].self, url)
        let streets = try StreamDecoder().elements(Located<String>.self, from: .file(url), at: "*.*.*").collect()
        let misplaced = streets.count { street in
            let steps = street.path.components
            guard
                case (.key(let province), .key(let city), .key(let district), .index(let index)) = (
                    steps[0], steps[1], steps[2], steps[3]
                )
            else { return true }
            return table[province]?[city]?[district]?[index] != street.value
        }
        #expect((table.count, streets.count, misplaced) == (31, 41_352, 0))
    }

    @Test func streets() throws {
        struct Street: Decodable, Equatable { let code, name, areaCode, provinceCode, cityCode: String }
        #expect(try decodeLikeFoundation([Street].self, RealData.url("streets.json")).count == 41_352)
    }

    @Test func canada() throws {
        struct Geometry: Decodable, Equatable { let coordinates: [[[Double]]] }
        struct Feature: Decodable, Equatable { let geometry: Geometry }
        struct Collection: Decodable, Equatable { let features: [Feature] }
        let rings = try decodeLikeFoundation(Collection.self, RealData.url("canada.json")).features[0].geometry
            .coordinates
        #expect(rings.joined().count == 55_563)
    }

    @Test(arguments: ["twitter.json", "citm_catalog.json"]) func anyValue(file: String) throws {
        #expect(try decodeLikeFoundation(JSONValue.self, RealData.url(file)).objectValue?.isEmpty == false)
    }

    @Test func theJSONTestSuite() throws {
        struct Unread: Decodable { init(from decoder: any Decoder) {} }
        let strict = StreamDecoder().with { $0.syntax = [] }
        var counts: [Character: Int] = [:]
        for url in try FileManager.default.contentsOfDirectory(
            at: RealData.url("JSONTestSuite"), includingPropertiesForKeys: nil) where url.pathExtension == "json"
        {
            let verdict = url.lastPathComponent.first!
            let outcomes = [strict, strict.shrunk(chunk: 1), strict.shrunk(threads: true)].flatMap(\.withEachParser).map
            { decoder in
                Outcome { try decoder.decode(JSONValue.self, from: .file(url)) }
            }
            #expect(outcomes.allSatisfy { $0 == outcomes[0] }, "\(url.lastPathComponent)")
            if verdict == "y" { #expect(outcomes[0].value != .none, "\(url.lastPathComponent)") }
            for decoder in strict.withEachParser where verdict == "n" {
                #expect(
                    errorOf { try decoder.decode(Unread.self, from: .file(url)) }?.syntax != nil,
                    "\(url.lastPathComponent)")
            }
            counts[verdict, default: 0] += 1
        }
        #expect(counts == ["y": 95, "n": 188, "i": 35])
    }
}
