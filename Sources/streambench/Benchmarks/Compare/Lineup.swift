import Foundation
import StreamDecode

/// The contenders for one kind of file. Its name is how a measuring process finds them again.
enum Lineup: String {
    case airports, provinces, twoCores, oneAirport
    case runways, untidy, areas, regions, dynamicKeys, streets, canada
    case snakeCase, dates, optionals, hundredFields, twoFields
    case anyFile, anyLargeFile

    var contenders: [Contender] {
        let own: [Contender] =
            switch self {
            case .airports: Self.records(Airport.self) + Self.otherFronts([Airport].self, mapped: [MappedAirport].self)
            case .provinces:
                Self.records(Province.self) + Self.otherFronts([Province].self, mapped: [MappedProvince].self)
            case .twoCores: Self.records(Airport.self) + Self.withThreads
            case .oneAirport: Self.value([Airport].self)
            case .runways:
                Self.records(RunwayAirport.self)
                    + Self.otherFronts([RunwayAirport].self, mapped: [MappedRunwayAirport].self)
            case .untidy:
                [
                    .whole(Contender.referenceName) {
                        try JSONDecoder().decode([FallbackAirport].self, from: $0.data())
                    },
                    Self.whole("StreamDecode lenient", [UntidyAirport].self, .lenient.onOneCore),
                ]
            case .areas: Self.records(Area.self)
            case .regions: Self.records(Region.self) + Self.otherFronts([Region].self, mapped: [MappedRegion].self)
            case .dynamicKeys: Self.value([String: [String: [String: [String]]]].self)
            case .streets: Self.records(Street.self) + Self.otherFronts([Street].self, mapped: [MappedStreet].self)
            case .canada:
                Self.value(FeatureCollection.self)
                    + Self.otherFronts(FeatureCollection.self, mapped: MappedFeatureCollection.self)
            case .snakeCase: Self.value([Order].self, keys: .convertFromSnakeCase)
            case .dates: Self.value([Flight].self, dates: .iso8601)
            case .optionals: Self.value([ManyOptionals].self)
            case .hundredFields: Self.value([HundredFields].self)
            case .twoFields: Self.value([TwoFields].self)
            case .anyFile: Self.value(JSONValue.self) + Self.withoutTree
            case .anyLargeFile: Self.withoutTree
            }
        return (self == .anyLargeFile ? [] : [.serialization]) + own + [.yajlAlone]
    }

    private static func whole<Model: Codable>(_ name: String, _ type: Model.Type, _ decoder: StreamDecoder) -> Contender
    {
        .whole(name) { try decoder.decode(type, from: $0.source) }
    }

    private static func value<Model: Codable>(
        _ type: Model.Type, keys: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys,
        dates: JSONDecoder.DateDecodingStrategy = .deferredToDate, suffix: String = ""
    ) -> [Contender] {
        let reference = JSONDecoder()
        var decoder = StreamDecoder().onOneCore
        (reference.keyDecodingStrategy, decoder.keyDecodingStrategy) = (keys, keys)
        (reference.dateDecodingStrategy, decoder.dateDecodingStrategy) = (dates, DateStrategy(dates))
        return [
            .whole(Contender.referenceName + suffix) { try reference.decode(type, from: $0.data()) },
            whole("StreamDecode whole" + suffix, type, decoder),
        ]
    }

    private static func records<Record: Codable>(_ type: Record.Type) -> [Contender] {
        let decoder = StreamDecoder().onOneCore
        return value([Record].self) + [.streaming("StreamDecode streaming") { try decoder.elements(type, from: $0) }]
    }

    private static func otherFronts<Model: Codable, Mapped: Codable>(_ type: Model.Type, mapped: Mapped.Type)
        -> [Contender]
    {
        [
            whole("StreamDecode lenient", type, .lenient.onOneCore),
            whole("StreamDecode Mappable", mapped, StreamDecoder().onOneCore),
        ]
            + value(type, keys: .convertFromSnakeCase, suffix: ", snake_case")
    }

    private static var withThreads: [Contender] {
        [
            whole("StreamDecode Mappable", [MappedAirport].self, StreamDecoder().onOneCore),
            whole("StreamDecode whole, parse-ahead", [Airport].self, StreamDecoder()),
            whole("StreamDecode Mappable, parse-ahead", [MappedAirport].self, StreamDecoder()),
            .streaming("StreamDecode parallelElements") {
                try StreamDecoder().parallelElements(Airport.self, from: $0)
            },
        ]
    }

    private static var withoutTree: [Contender] {
        let decoder = StreamDecoder().onOneCore
        return [
            Contender(name: "StreamDecode events") {
                try decoder.events(from: $0.source, allowingMultipleValues: true).count()
            }
        ]
    }
}

extension StreamDecoder {
    var onOneCore: StreamDecoder {
        var decoder = self
        decoder.parsesAhead = false
        return decoder
    }
}
