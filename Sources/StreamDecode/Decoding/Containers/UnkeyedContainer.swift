/// The unkeyed container of the `Decodable` front. Each copy has its own cursor, which a failed read does not move.
struct UnkeyedContainer: UnkeyedDecodingContainer {
    /// The next run of a large array, read when it is first needed and shared by the copies that wait for it.
    private final class UpcomingRun {
        private(set) var walk: ChildWalk
        private let array: Node
        private var result: Result<RunContext?, any Error>?
        private var hasShownFailure: Bool = false

        init(walk: ChildWalk, array: Node) {
            self.walk = walk
            self.array = array
        }

        func context() throws -> RunContext? {
            if let result { return try result.get() }
            // `onProgress` runs meanwhile, and may come here through a copy of the container.
            try walk.container.document.main.calls.checkIdle()
            var walk = walk
            let result = Result {
                try walk.next().map { RunContext($0, place: .inside(array.location), session: array.session) }
            }
            (self.walk, self.result) = (walk, result)
            return try result.get()
        }

        /// After a failure, false just once: the read that follows throws, and a loop that ignores that still ends.
        func isAtEnd(hasElement: Bool) -> Bool {
            let isExhausted = !hasElement && (try? context()) == nil
            guard walk.container.document.failure != nil else { return isExhausted }
            defer { hasShownFailure = true }
            return hasShownFailure
        }
    }

    private let array: Node
    /// The current element, and the rest of its run.
    private var cursor: (element: Node, rest: EventView.Siblings)?
    private var upcoming: UpcomingRun?
    private(set) var currentIndex: Int = 0

    init(_ array: Node) throws {
        try array.expect(.array)
        try array.checkStack()
        self.array = array
        if let large = array.large {
            self.upcoming = UpcomingRun(walk: ChildWalk(large), array: array)
        } else {
            moveCursor(to: array.children, beside: array)
        }
    }

    var codingPath: [any CodingKey] { array.codingPath }

    /// After a limit no element may be readable, so a loop that ignores errors must still end. The error stands.
    var isAtEnd: Bool {
        array.session.hasPassedLimit || upcoming?.isAtEnd(hasElement: cursor != nil) ?? (cursor == nil)
    }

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
        let value = try body(try current(type))
        advance()
        return value
    }

    private mutating func current(_ type: Any.Type) throws -> Node {
        if let failure = upcoming?.walk.container.document.failure { throw failure }
        if let cursor { return cursor.element }
        guard let arrived = upcoming, let context = try arrived.context() else {
            let end = array.location.appending(.index(currentIndex))
            throw DecodingError.valueNotFound(type, end.context("Unkeyed container is at end."))
        }
        moveCursor(to: context.run.values, beside: array.moved(to: context))
        upcoming = UpcomingRun(walk: arrived.walk, array: array)
        return array.moved(to: context)
    }

    private mutating func advance() {
        currentIndex += 1
        if let (element, rest) = cursor.take() { moveCursor(to: rest, beside: element) }
    }

    private mutating func moveCursor(to values: EventView.Siblings, beside node: Node) {
        var rest = values
        cursor = rest.next().map { (node.at($0), rest) }
    }
}
