/// The unkeyed container that a `Decodable` model gets. Each copy has its own cursor, which a failed read does not move.
struct UnkeyedContainer: UnkeyedDecodingContainer {
    private let array: Node
    private var cursor: ChildCursor
    private(set) var currentIndex: Int = 0

    init(_ array: Node) throws {
        try array.expect(.array)
        try array.checkStack()
        (self.array, self.cursor) = (array, try ChildCursor(array, bytesPerChild: 0))
    }

    var codingPath: [any CodingKey] { array.codingPath }

    /// After a limit no element may be readable, so a loop that ignores errors must still end.
    var isAtEnd: Bool { array.session.hasFinalError || cursor.isAtEnd }

    var count: Int? {
        guard let large = array.large else { return Int(array.event.length) }
        return try? large.extent().count
    }

    mutating func decodeNil() throws -> Bool {
        guard try current(Never.self).kind == .null else { return false }
        advance()
        return true
    }

    mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
        try read(type) { try $0.decode(type, as: .bare) }
    }

    mutating func decode(_ type: String.Type) throws -> String { try scalar() }
    mutating func decode(_ type: Int.Type) throws -> Int { try scalar() }
    mutating func decode(_ type: Double.Type) throws -> Double { try scalar() }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func decode(_ type: Int128.Type) throws -> Int128 { try scalar() }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func decode(_ type: UInt128.Type) throws -> UInt128 { try scalar() }

    mutating func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type) throws -> KeyedDecodingContainer<Nested>
    {
        try read(KeyedDecodingContainer<Nested>.self) {
            try $0.adding(.hidesDeclaredDefaults).container(keyedBy: type)
        }
    }

    mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
        try read((any UnkeyedDecodingContainer).self) { try $0.unkeyedContainer() }
    }

    mutating func superDecoder() throws -> any Decoder {
        try read((any Decoder).self) { $0 }
    }

    private mutating func scalar<Scalar: JSONScalar>() throws -> Scalar {
        try read(Scalar.self) { try Scalar.exact($0.token) ?? $0.decode(Scalar.self, as: .bare) }
    }

    private mutating func read<Value>(_ type: Value.Type, _ body: (Node) throws -> Value) throws -> Value {
        do {
            let value = try body(try current(type))
            advance()
            return value
        } catch  where array.facts.contains(.isUnfinished) && error is NotArrived {
            // No other type could read it either, and a loop that ignores errors must end.
            advance()
            throw error
        }
    }

    private mutating func current(_ type: Any.Type) throws -> Node {
        if let failure = cursor.inputFailure { throw failure }
        if let element = try cursor.peek() { return element }
        let end = array.location.appending(.index(currentIndex))
        throw DecodingError.valueNotFound(type, end.context("Unkeyed container is at end."))
    }

    private mutating func advance() {
        currentIndex += 1
        _ = cursor.nextInRun()
    }
}
