import Foundation
import StreamDecode
import Testing

@Suite struct CodingPathTests {
    private enum First: CodingKey { case a, b }
    private enum Second: CodingKey { case a, b }

    /// Fails below the same objects again and again, which it opens with one key type and then with another.
    private enum Probes: Script {
        static func run(_ decoder: any Decoder, log: inout [String]) throws {
            func probe<Key: CodingKey>(_ record: any Decoder, _ a: Key, _ b: Key) throws {
                let inner = try record.container(keyedBy: Key.self).nestedContainer(keyedBy: Key.self, forKey: a)
                for key in [a, b, a] {
                    guard
                        case .typeMismatch(_, let context) = errorOf({ try inner.decode(Int.self, forKey: key) })
                            as? DecodingError
                    else { throw Boom() }
                    log.append(
                        "\(context.codingPath.map { $0 is Key ? $0.stringValue : "#\($0.intValue ?? -1)" }.suffix(3))")
                }
            }
            var records = try decoder.unkeyedContainer()
            while !records.isAtEnd {
                let record = try records.superDecoder()
                try probe(record, First.a, .b)
                try probe(record, Second.a, .b)
            }
        }
    }

    @Test func eachErrorHasItsOwnPathInTheKeysThatWereAskedFor() throws {
        let record = #"{"a":{"a":"x","b":[]}}"#
        let data = Data("[\(record),\(record)]".utf8)
        let found = try StreamDecoder().decode(Scripted<Probes>.self, from: data)
        #expect(try found == JSONDecoder().decode(Scripted<Probes>.self, from: data))
        #expect(found.log.count == 12 && found.log.last == ##"["#1", "a", "a"]"##)
    }
}
