import Foundation
import StreamDecode
import Testing

@Suite struct ByteCollectionTests {
    @Test(arguments: [0, 3, 200_000]) func anyCollectionOfBytesIsDecoded(count: Int) throws {
        let (decoder, expected) = (StreamDecoder(), Array(0..<count))
        let text = "\(expected)"
        #expect(try decoder.decode([Int].self, from: text.utf8) == expected)
        #expect(try decoder.decode([Int].self, from: text.bytes) == expected)
        #expect(try decoder.decode([Int].self, from: ("?" + text).bytes.dropFirst()) == expected)
        #expect(try text.bytes.withUnsafeBytes { try decoder.decode([Int].self, from: $0) } == expected)
        #expect(try text.bytes.withUnsafeBufferPointer { try decoder.decode([Int].self, from: $0) } == expected)
        #expect(try decoder.decode([Int].self, from: AnyCollection(text.bytes)) == expected)
        #expect(try decoder.decode([Int].self, from: "{\"a\":\(text)}".utf8, at: "a") == expected)
        #expect(errorOf { try decoder.decode([Int].self, from: [UInt8]()) }?.syntax?.kind == .empty)
    }

    @Test func aStoredDecoderOutlivesTheBuffer() throws {
        struct Later: Decodable {
            let decoder: any Decoder
            init(from decoder: any Decoder) { self.decoder = decoder }
        }
        var bytes = "\(Array(0..<200_000))".bytes
        let later = try bytes.withUnsafeMutableBytes { buffer in
            defer { buffer.initializeMemory(as: UInt8.self, repeating: 0) }
            return try StreamDecoder().decode(Later.self, from: UnsafeRawBufferPointer(buffer))
        }
        #expect(try [Int](from: later.decoder) == Array(0..<200_000))
    }
}
