#if MACROS
import StreamDecode

/// The models of the files of airports, provinces and shapes, with the macro.
enum MacroPlaces {
    @Mappable
    struct Airport {
        let icao: String
        let iata: String
        let name: String
        let city: String?
        let region: String?
        let country: String
        let elevation: Int
        let lat: Double
        let lon: Double
        let tz: String
    }

    @Mappable
    struct RunwayAirport {
        let name: String
        let iata: String
        let icao: String
        let coordinates: [Double]
        let runways: [Runway]
    }

    /// A `RunwayAirport` without its runways.
    @Mappable
    struct Heading {
        let name: String
        let iata: String
        let icao: String
        let coordinates: [Double]
    }

    @Mappable
    struct Runway {
        let direction: String
        let distance: Int
        let surface: String
    }

    @Mappable
    struct SurfaceAirport {
        let name: String
        let iata: String
        let icao: String
        let coordinates: [Double]
        let runways: [SurfaceRunway]
    }

    @Mappable
    struct SurfaceRunway {
        let direction: String
        let distance: Int
        let surface: Surface
    }

    @Mappable
    enum Surface {
        case rigid, flexible, gravel, sealed, unpaved, other
    }

    @Mappable
    struct Province {
        let code: String
        let name: String
        let center: [Double]?
        let cities: [City]
    }

    @Mappable
    struct City {
        let code: String
        let name: String
        let center: [Double]?
        let districts: [District]
    }

    @Mappable
    struct District {
        let code: String
        let name: String
        let center: [Double]?
    }

    @Mappable
    struct Region {
        let code: String
        let name: String
        let children: [Region]?
    }

    @Mappable
    struct Street {
        let code: String
        let name: String
        let areaCode: String
        let provinceCode: String
        let cityCode: String
    }

    @Mappable
    struct FeatureCollection {
        let type: String
        let features: [Feature]
    }

    @Mappable
    struct Feature {
        let type: String
        let properties: [String: String]
        let geometry: Polygon
    }

    @Mappable
    struct Polygon {
        let type: String
        let coordinates: [[[Double]]]
    }
}
#endif
