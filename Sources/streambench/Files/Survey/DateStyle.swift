import Foundation
import StreamDecode

/// A date strategy that a generated model may have. Its name is that of the strategy.
enum DateStyle: Int, CaseIterable {
    case automatic, iso8601, day

    private static let decoders: [StreamDecoder] = allCases.map { style in
        var decoder = StreamDecoder()
        (decoder.parser, decoder.dateDecodingStrategy) = (.builtIn, style.strategy)
        return decoder
    }

    fileprivate var strategy: DateStrategy {
        switch self {
        case .automatic: .automatic
        case .iso8601: .iso8601
        case .day: .day
        }
    }

    /// Whether a model reads a string as a `Date`, and writes just that string again.
    func keeps(_ text: String) -> Bool {
        guard 10...64 ~= text.utf8.count, text.utf8.dropFirst(4).first == UInt8(ascii: "-") else { return false }
        let json = Data(JSONValue.string(text).description.utf8)
        guard let date = try? Self.decoders[rawValue].decode(Date.self, from: json) else { return false }
        return (try? StreamEncoder().encode(StyledDate(date: date, style: self))) == json
    }
}

/// Only a model can name the strategy that its dates are written for.
private struct StyledDate: ReversibleMappable {
    let date: Date
    var style: DateStyle = .automatic

    func write(to map: inout MapWriter) throws {
        map.dateStrategy = style.strategy
        try map.write(date, to: "")
    }
}

extension StyledDate {
    init(map: Mapper) throws { self.init(date: try map.from("")) }
}
