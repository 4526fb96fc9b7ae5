import StreamDecode

/// The models of the worst cases.
enum Awkward {
    /// Asks for each object's last key first, so that every level is skipped and then read again.
    struct Backwards: Decodable {
        let last: Int
        let inner: [Backwards]
    }

    struct LastKey: Decodable {
        let last: Int
    }

    struct AllKeys: Decodable {
        init(from decoder: any Decoder) throws {
            let container = try decoder.container(keyedBy: DynamicKey.self)
            for key in container.allKeys { _ = try container.decode(Int.self, forKey: key) }
        }
    }

    struct ReversedKeys: Decodable {
        init(from decoder: any Decoder) throws {
            let container = try decoder.container(keyedBy: DynamicKey.self)
            for key in container.allKeys.reversed() { _ = try container.decode(Int.self, forKey: key) }
        }
    }

    struct IndexLoop: Mappable {
        init(map: Mapper) throws {
            for row in 0..<(try map.from("count") as Int) { _ = try map.from("rows[\(row)].v") as Int }
        }
    }

    struct ReversedIndexLoop: Mappable {
        init(map: Mapper) throws {
            for row in (0..<(try map.from("count") as Int)).reversed() { _ = try map.from("rows[\(row)].v") as Int }
        }
    }

    /// Provokes an error, and ignores it.
    struct Probe: Decodable {
        init(from decoder: any Decoder) {
            _ = try? decoder.singleValueContainer().decode(Int.self)
        }
    }

    final class Link: Decodable {
        let next: Link?
    }

    /// Reads through a single-value container, so that the rules try each string in more than one way.
    struct Message: Decodable {
        private struct Body: Decodable {
            let inner: Message
        }

        init(from decoder: any Decoder) throws {
            _ = try decoder.singleValueContainer().decode(Body.self)
        }
    }

    /// It takes 4 KB, and is read from one digit.
    struct Large: Decodable {
        private typealias Block = (SIMD64<Int64>, SIMD64<Int64>, SIMD64<Int64>, SIMD64<Int64>)

        private let room: (Block, Block)

        init(from decoder: any Decoder) throws {
            let row = SIMD64<Int64>(repeating: try decoder.singleValueContainer().decode(Int64.self))
            self.room = ((row, row, row, row), (row, row, row, row))
        }
    }
}
