import Foundation
import StreamDecode

/// The contenders for one kind of file. Its name is how a measuring process finds them again.
enum Lineup: String {
    case airports, provinces, twoCores, oneAirport
    case runways, surfaces, untidy, areas, regions, dynamicKeys, streets, canada, twitter, citm
    case snakeCase, dates, optionals, hundredFields, twoFields
    case anyFile, anyLargeFile

    var contenders: [Contender] {
        var all = (self == .anyLargeFile ? [] : [.serialization]) + decoders
        #if LINKS_YAJL
        all.append(.yajlAlone)
        #endif
        return all
    }

    private var decoders: [Contender] {
        switch self {
        case .airports: Self.records(Airport.self, mapped: MappedAirport.self)
        case .provinces: Self.records(Province.self, mapped: MappedProvince.self)
        case .twoCores: Self.records(Airport.self) + Self.withThreads
        case .oneAirport: Self.value([Airport].self)
        case .runways: Self.records(RunwayAirport.self, mapped: MappedRunwayAirport.self)
        case .surfaces: Self.records(SurfaceAirport.self, mapped: MappedSurfaceAirport.self)
        case .untidy:
            [.whole(.reference) { try JSONDecoder().decode([FallbackAirport].self, from: $0.data()) }]
                + Self.whole(.lenient, [UntidyAirport].self, .lenient.onOneCore)
        case .areas: Self.records(Area.self)
        case .regions: Self.records(Region.self, mapped: MappedRegion.self)
        case .dynamicKeys: Self.value([String: [String: [String: [String]]]].self)
        case .streets: Self.records(Street.self, mapped: MappedStreet.self)
        case .canada:
            Self.value(FeatureCollection.self, mapped: MappedFeatureCollection.self)
                + Self.snakeCase(FeatureCollection.self)
        case .twitter: Self.value(Twitter.Search.self, mapped: MappedTwitter.Search.self)
        case .citm: Self.value(Citm.Catalog.self, mapped: MappedCitm.Catalog.self)
        case .snakeCase: Self.value([Order].self, keys: .convertFromSnakeCase)
        case .dates: Self.value([Flight].self, dates: .iso8601)
        case .optionals: Self.value([ManyOptionals].self)
        case .hundredFields: Self.value([HundredFields].self)
        case .twoFields: Self.value([TwoFields].self)
        case .anyFile: Self.value(JSONValue.self) + Self.withoutTree
        case .anyLargeFile: Self.withoutTree
        }
    }

    private static func withEachParser(
        _ decoder: StreamDecoder = StreamDecoder().onOneCore, _ make: (ParserName, StreamDecoder) -> Contender
    ) -> [Contender] {
        ParserName.allCases.map { parser in
            var decoder = decoder
            decoder.parser = parser.kind
            return make(parser, decoder)
        }
    }

    private static func whole<Model: Codable>(
        _ way: Way, _ type: Model.Type, _ decoder: StreamDecoder = StreamDecoder().onOneCore
    ) -> [Contender] {
        withEachParser(decoder) { parser, decoder in .whole(way, parser) { try decoder.decode(type, from: $0.source) } }
    }

    private static func value<Model: Codable>(
        _ type: Model.Type, keys: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys,
        dates: JSONDecoder.DateDecodingStrategy = .deferredToDate, as way: Way = .decode
    ) -> [Contender] {
        let reference = JSONDecoder()
        var decoder = StreamDecoder().onOneCore
        (reference.keyDecodingStrategy, decoder.keyDecodingStrategy) = (keys, keys)
        (reference.dateDecodingStrategy, decoder.dateDecodingStrategy) = (dates, DateStrategy(dates))
        return [.whole(way.reference) { try reference.decode(type, from: $0.data()) }] + whole(way, type, decoder)
    }

    private static func value<Model: Codable>(_ type: Model.Type, mapped: (some Codable).Type) -> [Contender] {
        value(type) + whole(.mappable, mapped) + whole(.lenient, type, .lenient.onOneCore)
    }

    private static func snakeCase(_ type: (some Codable).Type) -> [Contender] {
        value(type, keys: .convertFromSnakeCase, as: .snakeCase)
    }

    private static func elements(_ type: (some Codable).Type) -> [Contender] {
        withEachParser { parser, decoder in .streaming(.elements, parser) { try decoder.elements(type, from: $0) } }
    }

    private static func records<Record: Codable>(_ type: Record.Type) -> [Contender] {
        value([Record].self) + elements(type)
    }

    private static func records<Record: Codable, Mapped: Codable>(_ type: Record.Type, mapped: Mapped.Type)
        -> [Contender]
    {
        value([Record].self, mapped: [Mapped].self) + elements(type) + snakeCase([Record].self)
    }

    private static var withThreads: [Contender] {
        whole(.mappable, [MappedAirport].self) + whole(.parseAhead, [Airport].self, StreamDecoder())
            + whole(.mappableParseAhead, [MappedAirport].self, StreamDecoder())
            + withEachParser(StreamDecoder()) { parser, decoder in
                .streaming(.parallel, parser) { try decoder.parallelElements(Airport.self, from: $0) }
            }
    }

    private static var withoutTree: [Contender] {
        withEachParser { parser, decoder in
            Contender(way: .events, parser: parser) {
                try decoder.events(from: $0.source, allowingMultipleValues: true).count()
            }
        }
    }
}

extension StreamDecoder {
    var onOneCore: StreamDecoder {
        var decoder = self
        decoder.parsesAhead = false
        return decoder
    }
}
