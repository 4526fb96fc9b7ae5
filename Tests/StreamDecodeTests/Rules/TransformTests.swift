import Foundation
import StreamDecode
import Testing

private enum Cents: ReversibleValueTransform {
    static func value(from source: Int) throws -> Decimal {
        guard source >= 0 else { throw Boom() }
        return Decimal(source) / 100
    }

    static func source(from value: Decimal) -> Int { Int("\(value * 100)")! }
}

private struct Order: Codable, Hashable, Sendable {
    @Transformed<Cents> var price: Decimal
    @Transformed<Cents?> var tip: Decimal?
}

@Suite struct TransformTests {
    @Test func aPropertyGoesThroughItsTransformUnderAnyDecoder() async {
        #expect(await likeFoundation(Order.self, #"{"price":250,"tip":50}"#).value == Order(price: 2.5, tip: 0.5))
        for json in [#"{"price":250}"#, #"{"price":250,"tip":null}"#] {
            #expect(await likeFoundation(Order.self, json).value == Order(price: 2.5, tip: nil))
        }
        #expect(await likeFoundation(Order.self, "{}").failure == .keyNotFound("price"))
        #expect(await likeFoundation(Order.self, #"{"price":"1"}"#).failure == .typeMismatch("price"))
        #expect(await likeFoundation(Order.self, #"{"price":1,"tip":-1}"#).failure == .dataCorrupted("tip"))
    }

    @Test func whatTheTransformThrowsIsKept() {
        let error = errorOf { try StreamDecoder().decode(Order.self, from: .string(#"{"price":-1}"#)) }
        guard case .dataCorrupted(let context) = error as? DecodingError else {
            Issue.record("\(String(describing: error)) is not dataCorrupted")
            return
        }
        #expect(context.underlyingError is Boom)
    }

    @Test func aFailureIsRepairedLikeAnyOther() async {
        let found = await everyWay(Order.self, #"{"price":"-1","tip":-1}"#, .lenient)
        #expect(found.value == Order(price: 0, tip: nil) && found.repairs == ["defaulted price", "defaulted tip"])
        let converted = await everyWay(Order.self, #"{"price":"250","tip":{"$numberInt":"50"}}"#, .lenient)
        #expect(
            converted.value == Order(price: 2.5, tip: 0.5) && converted.repairs == ["converted price", "converted tip"])
        #expect(await everyWay([Order].self, #"[{"price":-1}]"#, .allowing(.skipInvalidElements)).value == [])
        #expect(await everyWay(Order.self, #"{"tip":-1}"#, .allowing(.fillMissing)).failure == .dataCorrupted("tip"))
    }

    @Test func defaultsAreThePropertysOwn() async {
        enum Celsius: ValueTransform {
            static func value(from fahrenheit: Double) -> Double { (fahrenheit - 32) / 1.8 }
        }
        struct Reading: Decodable, Equatable { @Transformed<Celsius> var degrees: Double }
        struct Declared: DeclaresDefaults, Encodable, Equatable {
            @Transformed<Cents> var price: Decimal = 5
            @Transformed<Cents?> var tip: Decimal? = 1
            @Transformed<Cents?> var fee: Decimal? = nil
        }
        #expect(await everyWay(Reading.self, "{}", .lenient).value?.degrees == 0)
        #expect(await everyWay(Declared.self, #"{"price":-1}"#, .lenient).value == Declared())
    }

    @Test func aMapperReadsTheWrapper() async {
        struct Mapped: Mappable, Equatable {
            @Transformed<Cents> var price: Decimal
            @Transformed<Cents?> var tip: Decimal?

            init(map: Mapper) throws { (_price, _tip) = (try map.from("price"), try map.from("tip")) }
        }
        for json in [#"{"price":"250"}"#, #"{"price":250,"tip":-1}"#, #"{"price":250,"tip":null}"#] {
            let found = await everyWay(Mapped.self, json).value
            #expect(found?.price == 2.5 && found?.tip == nil)
        }
    }

    @Test func aReversibleTransformIsWritten() throws {
        for (order, json) in [
            (Order(price: 2.5, tip: nil), ["price": 250]), (Order(price: 1, tip: 2), ["price": 100, "tip": 200]),
        ] {
            #expect(try JSONDecoder().decode([String: Int].self, from: JSONEncoder().encode(order)) == json)
        }
    }
}
