import Foundation
import StreamDecode

/// The contenders for one kind of file. Its name is how a measuring process finds them again.
enum Lineup: String {
    case airports, provinces, twoCores, oneAirport
    case runways, surfaces, untidy, areas, regions, dynamicKeys, streets, canada, twitter, citm
    case snakeCase, dates, optionals, hundredFields, twoFields
    case enums, taggedEnum, dictionaries, jsonValues, urls, uuids, decimals, datePairs, classes
    case keyPaths, anyOf, keyRules, declaredDefaults, escapes, smallLines, mistyped
    case anyFile, anyLargeFile

    var contenders: [Contender] {
        var all = (isOneSmallDocument ? [.serialization] : []) + decoders + withMacro
        #if LINKS_YAJL
        all.append(.yajlAlone)
        #endif
        return all
    }

    private var isOneSmallDocument: Bool { self != .anyLargeFile && self != .smallLines }

    /// With the settings that the file needs.
    private var decoder: StreamDecoder {
        var decoder = StreamDecoder().onOneCore
        if self == .keyRules { decoder.keyRules = Product.keyRules }
        if self == .declaredDefaults { decoder.leniency = .fillDefaults }
        return decoder
    }

    private var withMacro: [Contender] {
        guard let macroModel else { return [] }
        return self == .smallLines
            ? Self.lines(.macro, macroModel) : Self.whole(.macro, macroModel, decoder) + withParents
    }

    /// Each runway with its airport, in two ways.
    private var withParents: [Contender] {
        #if MACROS
        guard self == .runways else { return [] }
        let pairs = Records.elements(MacroPlaces.Runway.self, at: "[*].runways").withParent(MacroPlaces.Heading.self)
        return Self.withEachParser { parser, decoder in
            Contender(way: .nestedLoop, parser: parser) { input in
                var total = 0
                try decoder.elements(MacroPlaces.RunwayAirport.self, from: input.source).forEach {
                    for runway in $0.runways { total += runway.distance + $0.coordinates.count }
                }
                return total
            }
        }
            + Self.withEachParser { parser, decoder in
                Contender(way: .withParent, parser: parser) { input in
                    var total = 0
                    try decoder.stream(pairs, from: input.source).forEach {
                        total += $0.record.distance + $0.parent.coordinates.count
                    }
                    return total
                }
            }
        #else
        []
        #endif
    }

    private var decoders: [Contender] {
        switch self {
        case .airports: Self.records(Airport.self, mapped: MappedAirport.self) + Self.guarded
        case .provinces: Self.records(Province.self, mapped: MappedProvince.self)
        case .twoCores: Self.records(Airport.self, mapped: MappedAirport.self) + Self.parallel
        case .oneAirport: Self.value(Airport.self) + Self.whole(.mappable, MappedAirport.self)
        case .runways: Self.records(RunwayAirport.self, mapped: MappedRunwayAirport.self)
        case .surfaces: Self.records(SurfaceAirport.self, mapped: MappedSurfaceAirport.self)
        case .untidy:
            Self.value([FallbackAirport].self) + Self.whole(.lenient, [UntidyAirport].self, .lenient.onOneCore)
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
        case .enums: Self.fronts(Ticket.self, MappedTicket.self)
        case .taggedEnum: Self.fronts(Interaction.self, MappedInteraction.self)
        case .dictionaries: Self.fronts(Release.self, MappedRelease.self)
        case .jsonValues: Self.fronts(LooseRelease.self, MappedLooseRelease.self, against: ProbedRelease.self)
        case .urls: Self.pairs(of: URL.self)
        case .uuids: Self.pairs(of: UUID.self)
        case .decimals: Self.pairs(of: Decimal.self)
        case .datePairs:
            Self.value([Pair<Date>].self, dates: .iso8601) + Self.whole(.mappable, [MappedPair<Date>].self)
        case .classes: Self.fronts(Employee.self, MappedEmployee.self)
        case .keyPaths: Self.fronts(Venue.self, MappedVenue.self)
        case .anyOf: Self.fronts(Contact.self, MappedContact.self)
        case .keyRules: Self.fronts(Product.self, MappedProduct.self, against: SpelledProduct.self, decoder)
        case .declaredDefaults: Self.fronts(Profile.self, MappedProfile.self, against: FallbackProfile.self, decoder)
        case .mistyped: Self.fronts(QuotedAirport.self, MappedAirport.self)
        case .escapes: Self.pairs(of: String.self)
        case .smallLines:
            [Self.lineByLine(Reading.self)] + Self.lines(.decode, Reading.self)
                + Self.lines(.mappable, MappedReading.self)
        case .anyFile: Self.value(JSONValue.self) + Self.withoutTree
        case .anyLargeFile: Self.withoutTree
        }
    }

    // Specialising these for every model would only slow the build: the decoders are generic code in other modules.

    private static func withEachParser(
        _ decoder: StreamDecoder = StreamDecoder().onOneCore, _ make: (ParserName, StreamDecoder) -> Contender
    ) -> [Contender] {
        ParserName.allCases.map { parser in
            var decoder = decoder
            decoder.parser = parser.kind
            return make(parser, decoder)
        }
    }

    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    private static func whole<Model: Codable>(
        _ way: Way, _ type: Model.Type, _ decoder: StreamDecoder = StreamDecoder().onOneCore
    ) -> [Contender] {
        withEachParser(decoder) { parser, decoder in .whole(way, parser) { try decoder.decode(type, from: $0.source) } }
    }

    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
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

    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    private static func value<Model: Codable>(_ type: Model.Type, mapped: (some Codable).Type) -> [Contender] {
        value(type) + whole(.mappable, mapped) + whole(.lenient, type, .lenient.onOneCore)
            + whole(.parseAhead, type, StreamDecoder()) + whole(.mappableParseAhead, mapped, StreamDecoder())
    }

    /// An array of records through each front. `JSONDecoder` may need a model of its own for the same result.
    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    private static func fronts<Record: Codable, Mapped: Codable, Reference: Codable>(
        _ type: Record.Type, _ mapped: Mapped.Type, against reference: Reference.Type,
        _ decoder: StreamDecoder = StreamDecoder().onOneCore
    ) -> [Contender] {
        [.whole(.reference) { try JSONDecoder().decode([Reference].self, from: $0.data()) }]
            + whole(.decode, [Record].self, decoder) + whole(.mappable, [Mapped].self, decoder)
    }

    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    private static func fronts(_ type: (some Codable).Type, _ mapped: (some Codable).Type) -> [Contender] {
        fronts(type, mapped, against: type)
    }

    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    private static func pairs<Value: Codable>(of type: Value.Type) -> [Contender] {
        fronts(Pair<Value>.self, MappedPair<Value>.self)
    }

    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    private static func lines(_ way: Way, _ type: (some Codable).Type) -> [Contender] {
        withEachParser { parser, decoder in .whole(way, parser) { try decoder.lines(type, from: $0.source).collect() } }
    }

    /// `JSONDecoder` on each line. `Data.split` would cost it as much again, so `memchr` finds the lines.
    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    private static func lineByLine(_ type: (some Codable).Type) -> Contender {
        .whole(.reference) { input in
            let (decoder, data) = (JSONDecoder(), try input.data())
            return try data.lineRanges.map { try decoder.decode(type, from: data[$0]) }
        }
    }

    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    private static func snakeCase(_ type: (some Codable).Type) -> [Contender] {
        value(type, keys: .convertFromSnakeCase, as: .snakeCase)
    }

    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    private static func elements(_ type: (some Codable).Type, as way: Way = .elements) -> [Contender] {
        withEachParser { parser, decoder in .streaming(way, parser) { try decoder.elements(type, from: $0) } }
    }

    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    private static func records<Record: Codable>(_ type: Record.Type) -> [Contender] {
        value([Record].self) + elements(type)
    }

    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    private static func records<Record: Codable, Mapped: Codable>(_ type: Record.Type, mapped: Mapped.Type)
        -> [Contender]
    {
        value([Record].self, mapped: [Mapped].self) + elements(type) + snakeCase([Record].self)
    }

    /// Airports as from a stranger.
    private static var guarded: [Contender] {
        let contenders =
            whole(.strict, [Airport].self, .strict.onOneCore) + checked(.checked, Airport.self)
        #if MACROS
        return contenders + whole(.macroStrict, [MacroPlaces.Airport].self, .strict.onOneCore)
            + elements(MacroPlaces.Airport.self, as: .macroElements) + checked(.macroChecked, MacroPlaces.Airport.self)
        #else
        return contenders
        #endif
    }

    @_semantics("optimize.sil.specialize.generic.never") @inline(never)
    private static func checked<Record: Codable>(_ way: Way, _ type: Record.Type) -> [Contender] {
        withEachParser { parser, decoder in
            Contender(way: way, parser: parser) { try decoder.elements(Checked<Record>.self, from: $0.source).count() }
        }
    }

    private static var parallel: [Contender] {
        withEachParser(StreamDecoder()) { parser, decoder in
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

extension Data {
    fileprivate var lineRanges: [Range<Int>] {
        withUnsafeBytes { bytes in
            guard let base = bytes.baseAddress else { return [] }
            var (ranges, start) = ([Range<Int>](), 0)
            while let lineBreak = memchr(base + start, 0x0A, bytes.count - start) {
                ranges.append(start..<UnsafeRawPointer(lineBreak) - base)
                start = UnsafeRawPointer(lineBreak) - base + 1
            }
            return ranges
        }
    }
}
