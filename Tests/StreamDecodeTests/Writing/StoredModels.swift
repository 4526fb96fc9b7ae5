import Foundation
import StreamDecode

/// The models whose JSON lies in `Fixtures/written`. A declaration may follow an upgrade step, but no value may change.
enum StoredModels {
    static let date = Date(timeIntervalSince1970: 1_614_834_367.25)

    enum Currency: String, Codable { case usd, eur }
    enum Rank: Int, Codable { case first = 1 }

    struct Plain: Codable, Equatable {
        var date = StoredModels.date
        var dates = ["k": [StoredModels.date]]
        var prices = [Currency.usd: 1]
        var ranks = [Rank.first: Currency.eur]
        var amount = Decimal(string: "12345678901234567890.123")!
        var any: JSONValue = ["n": 2.0, "s": "a/b"]
    }

    struct Renamed: CustomizesDecoding, Encodable, Equatable {
        static let keyRules: [KeyRule] = [.rename("order_no", to: "id"), .rename("when", to: "date", at: "plain")]
        static let dateStrategy: DateStrategy? = .secondsSince1970

        var id = 7
        var date = StoredModels.date
        var plain = Plain()
    }

    struct Forgiving: Codable, Equatable {
        @Lenient var date = StoredModels.date
        @Lenient var plain = Plain()
    }

    struct Deserialized: Deserializable, Encodable, Equatable {
        var date = Date.distantPast
        var prices: [Currency: Int] = [:]
        var plain: Plain?
    }

    class Animal: Deserializable, Encodable, Equatable {
        var born = Date.distantPast

        required init() {}
        static func == (left: Animal, right: Animal) -> Bool { left.born == right.born }
    }

    enum Size: String, ReversibleMappable { case small }

    struct Options: OptionSet, ReversibleMappable { let rawValue: UInt8 }

    struct ByHand: Equatable {
        var date = StoredModels.date
        var seconds = StoredModels.date
        var prices = [Currency.usd: 1]
        var size = Size.small
        var options = Options(rawValue: 5)
        var plain: Plain?
    }

    /// It is read by `init(map:)`, and written by the compiler's `encode(to:)`.
    struct HalfMapped: Mappable, Encodable, Equatable {
        var date = StoredModels.date

        init() {}
        init(map: Mapper) throws { date = try map.from("date") }
    }

    struct Holder: Codable, Equatable {
        var date = StoredModels.date
        var deserialized = Deserialized(date: StoredModels.date)
        var byHand = ByHand(plain: Plain())
    }

    static var values: [String: any Codable & Equatable] {
        let animal = Animal()
        animal.born = date
        var values: [String: any Codable & Equatable] = [
            "Codable": Plain(), "Codable with rules": Renamed(), "Codable with @Lenient": Forgiving(),
            "Codable around others": Holder(), "Deserializable": Deserialized(date: date, prices: [.eur: 2]),
            "Deserializable around Codable": Deserialized(date: date, plain: Plain()), "Deserializable class": animal,
            "Mappable": ByHand(), "Mappable around Codable": ByHand(plain: Plain()),
            "Mappable and Encodable": HalfMapped(),
        ]
        #if MACROS
        values.merge(macroValues) { $1 }
        #endif
        return values
    }
}

extension StoredModels.ByHand: ReversibleMappable {
    init(map: Mapper) throws {
        (date, prices, size) = (try map.from("at.date"), try map.from("prices"), try map.from("size"))
        (options, plain) = (try map.from("options"), try map.from("plain"))
        map.dateStrategy = .secondsSince1970
        seconds = try map.from("seconds")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(date, to: "at.date")
        try map.write(prices, to: "prices")
        try map.write(size, to: "size")
        try map.write(options, to: "options")
        try map.write(plain, to: "plain")
        map.dateStrategy = .secondsSince1970
        try map.write(seconds, to: "seconds")
    }
}

#if MACROS
extension StoredModels {
    @Mappable struct Address: Equatable { let street: String }
    @Mappable struct Code: RawRepresentable, Equatable { let rawValue: String }
    @Mappable(keys: .snakeCase) struct Flags: OptionSet { let rawValue: Int }
    @Mappable enum Level: Int { case low = 1 }

    @Mappable enum Unit: Equatable {
        @From("tonne", "t") case ton
        @Otherwise case other(String)
    }

    @Mappable(keys: .snakeCase) struct Shop: Equatable {
        @From let kind = "shop"
        let shopID: Int
        @From("user_ids", "user_i_ds") let userIDs: [Int]
        @From("name", "title") let name: String
        @From("location.opened") let opened: Date
        @From(#"["a.b"]"#) let dotted: Int
        @From("") let address: Address?
        let note: String??
        var limit: Int? = 10
        let prices: [Currency: [Date]]
        let code: Code
        let flags: Flags
        let level: Level
        let units: [Unit]
    }

    @Mappable struct Around: Equatable {
        let plain: [Plain]
        let renamed: Renamed?
        let deserialized: Deserialized?
    }

    @Mappable(tag: "type") enum Figure: Equatable {
        case address(Address)
        @From("rect") case rectangle(width: Double, drawn: Date)
        case point
        case loose([String: JSONValue])
        case whole(JSONValue)
        @Otherwise case unknown(JSONValue)
    }

    @Mappable struct Figures: Equatable { let all: [Figure] }

    @Mappable class Vehicle {
        @From("spec.built") var built = Date.distantPast
    }

    @Mappable final class Truck: Vehicle, Equatable {
        @From("spec.load") var load = 0.0

        override init() { super.init() }
        static func == (left: Truck, right: Truck) -> Bool { left.built == right.built && left.load == right.load }
    }

    static var macroValues: [String: any Codable & Equatable] {
        let truck = Truck()
        (truck.built, truck.load) = (date, 7.5)
        return [
            "@Mappable": Shop(
                shopID: 7, userIDs: [1], name: "Ippodo", opened: date, dotted: 3, address: Address(street: "Teramachi"),
                note: .some(nil), limit: nil, prices: [.usd: [date]], code: Code(rawValue: "JP"),
                flags: Flags(rawValue: 3), level: .low, units: [.ton, .other("oz")]),
            "@Mappable around others": Around(
                plain: [Plain()], renamed: Renamed(), deserialized: Deserialized(date: date)),
            "@Mappable raw value": Code(rawValue: "JP"),
            "@Mappable tags": Figures(all: [
                .address(Address(street: "Teramachi")), .rectangle(width: 2, drawn: date), .point,
                .whole(["type": "whole", "n": 1]), .unknown(["type": "star", "n": 1]), .unknown(["type": true]),
            ]),
            "@Mappable tag beside a dictionary": Figure.loose(["n": 1]),
            "@Mappable subclass": truck,
        ]
    }
}
#endif
