#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A value of an `.object` source that JSON has no form for.
///
/// In the text its place is taken by a string of half a surrogate pair and its number. That is no valid string, so no
/// reader of strings can miss it.
///
/// It is indirect because the layout of Foundation's types is known only at run time, which slows even a nil.
indirect enum StandIn: Sendable {
    case date(Date)
    case url(URL)
    case data(Data)
    case nonFiniteNumber
    case other(typeName: String)

    private static var marker: StaticString { #"\uDEAD"# }

    static func json(number: Int) -> String { "\"\(marker)\(number)\"" }

    /// The one among `all` that a string's text, as it is written, stands for.
    init?(text: Bytes, among all: [StandIn]) {
        let marker = Bytes(Self.marker)
        guard text.starts(with: marker),
            let number = Int(String(decoding: text.dropFirst(marker.count), as: UTF8.self)),
            all.indices.contains(number)
        else { return nil }
        self = all[number]
    }

    /// The error for reading it as anything but what it is.
    func error(at location: Location) -> DecodingError {
        let place = location.path.placeName
        func misread(_ type: Any.Type) -> String {
            "The \(type) at \(place) is not JSON. It can be read only as a \(type)."
        }
        switch self {
        case .date: return .dataCorrupted(location.context(misread(Date.self)))
        case .url: return .dataCorrupted(location.context(misread(URL.self)))
        case .data: return .dataCorrupted(location.context(misread(Data.self)))
        case .nonFiniteNumber: return Fault.nonFiniteNumber.error(at: location.path)
        case .other(let name):
            return .dataCorrupted(location.context("A value of type \(name) at \(place) is not JSON."))
        }
    }
}
