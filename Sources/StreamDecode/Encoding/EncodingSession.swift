#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Writes one value after another, each straight into the text.
///
/// The usual model only ever adds to the last of the `levels`. One that does anything else has its value moved to a
/// `Draft`, which is written when the model returns.
final class EncodingSession {
    /// A member of an open object, whose key is plain.
    struct Member: BitwiseCopyable {
        let start: Int
        let hash: UInt64
        let keyCount: Int
    }

    /// As deep as a decoder reads by default.
    static var maxDepth: Int { 512 }
    private static var smallBytes: Int { 16 << 10 }
    private static let spare: Spare<EncodingSession> = Spare()

    @exclusivity(unchecked) var tokens: TokenWriter = TokenWriter()
    /// The first stands for no value, so that there always is a last.
    @exclusivity(unchecked) var levels: GrowingBuffer<Level> = GrowingBuffer(capacity: 8)
    @exclusivity(unchecked) var members: GrowingBuffer<Member> = GrowingBuffer(capacity: 32)
    @exclusivity(unchecked) var trail: Trail = Trail()
    @exclusivity(unchecked) private var lastSerial: Int = 0
    @exclusivity(unchecked) var keyMode: KeyMode = KeyMode(isDirect: true)
    @exclusivity(unchecked) private(set) var stackLimit: Stack.Limit = .unknown
    /// The size of the buffer at which text is next sent on.
    @exclusivity(unchecked) var sendAt: Int = .max
    /// Its formatting is not used: `tokens` and `sortsKeys` have that.
    @exclusivity(unchecked) private(set) var rules: EncodingRules
    @exclusivity(unchecked) private(set) var sortsKeys: Bool = false
    /// By the index of their level.
    @exclusivity(unchecked) var keySets: [Set<String>] = []
    /// By the serial of their level.
    @exclusivity(unchecked) var drafts: [Int: Draft] = [:]
    @exclusivity(unchecked) var parked: ParkedTexts?
    @exclusivity(unchecked) var spelling: KeySpelling = KeySpelling()
    @exclusivity(unchecked) var paths: PathCache = PathCache()
    /// The tags of enums, each with the serial of its level. The last ones may be of levels that have ended.
    @exclusivity(unchecked) var tags: [(serial: Int, tag: EnumTag)] = []
    /// Whether an `OrderedEntries` has been written, so that the order of keys is part of some value.
    @exclusivity(unchecked) var hasOrderedKeys: Bool = false
    var output: (any ByteOutput)?
    /// An error that a call could not throw, or after which nothing can be written. It is thrown at the end.
    @exclusivity(unchecked) var failure: (any Error)?
    /// Set while a `ReversibleMappable` is written for another encoder.
    let relay: ForeignEncoding?

    init(_ rules: EncodingRules, relay: ForeignEncoding? = nil) {
        self.relay = relay
        self.rules = rules
        format(by: rules)
        beginLevel(isBranch: false, refusesDuplicates: false)
    }

    /// Lends a session for work in memory. Making one takes as long as writing a small value, so the last one is kept.
    @inline(__always)
    static func lend<Result>(_ rules: EncodingRules, to body: (EncodingSession) throws -> Result) throws -> Result {
        var session = spare.take() ?? EncodingSession(EncodingRules())
        // A spare session has no strategies, and copying them would take as long as a small value.
        if rules.hasStrategies { session.rules = rules }
        session.format(by: rules)
        let result = try body(session)
        // A model may have kept its encoder.
        if isKnownUniquelyReferenced(&session), 1...smallBytes ~= session.tokens.buffer.capacity {
            if rules.hasStrategies { session.rules = EncodingRules() }
            if !session.keySets.isEmpty { session.keySets = [] }
            spare.put(session)
        }
        return result
    }

    /// The last value. The memory of a large one is handed over, not copied.
    func takeData() -> Data {
        tokens.buffer.capacity > Self.smallBytes ? tokens.buffer.takeData() : Data(copying: tokens.buffer.bytes)
    }

    /// Call it only between two values.
    private func format(by rules: EncodingRules) {
        let formatting = rules.formatting
        tokens.format(
            isPretty: formatting.contains(.prettyPrinted), escapesSlashes: !formatting.contains(.withoutEscapingSlashes)
        )
        sortsKeys = formatting.contains(.sortedKeys)
        keyMode = KeyMode(isDirect: rules.hasDirectKeys && relay == nil)
    }

    var userInfo: [CodingUserInfoKey: Any] { relay?.encoder.userInfo ?? rules.userInfo }

    /// Leaves the value in the buffer, in the place of the one before.
    func write(root value: some Encodable) throws {
        try writeRoot { try TypeEncoders.with(for: value) { try $0.write(root: value, to: self) } }
    }

    @inline(__always)
    func writeRoot(_ body: () throws -> Void) throws {
        tokens.takeBack(to: 0)
        (tokens.depth, stackLimit) = (0, Stack.limit)
        if failure != nil { failure = nil }
        do {
            try body()
            if let failure { throw failure }
            if parked != nil { try restoreAllParked(from: tokens.sentCount) }
        } catch is OutOfMemory {
            throw refusal("There is not enough memory to write the value.")
        }
        tokens.buffer.removeLast()
    }

    @inline(__always)
    func write<Value: Encodable>(_ value: Value) throws {
        try TypeEncoders.with(for: value) { try $0.write(value, to: self) }
    }

    /// Writes the value that `body` gives the slot, or an empty object if it gives none.
    @inline(__always)
    func writeModel(of type: TypeCache.Reference<AnyTypeEncoder>? = nil, _ body: (Slot) throws -> Void) throws {
        let serial = try beginModel(of: type)
        do { try body(Slot(session: self, serial: serial, branch: nil)) } catch {
            dropModel()
            throw error
        }
        try endModel(serial)
    }

    /// Writes an array or object whose children no model can go back to.
    @inline(__always)
    func writeContainer(_ kind: Event.Kind, _ writeChildren: () throws -> Void) throws {
        try open(kind)
        trail.steps.append(.index(0))
        defer { trail.steps.removeLast() }
        try writeChildren()
        try tokens.close(kind)
    }

    @inline(__always)
    func beginElement(_ index: Int) throws {
        try sendIfFull()
        trail.steps.top = .index(index)
        try tokens.beginChild()
    }

    @inline(__always)
    func writeEntry(_ key: String, _ writeValue: () throws -> Void) throws {
        try sendIfFull()
        try tokens.write(key: key)
        @inline(__always) func write(at key: BorrowedKey) throws {
            trail.steps.top = .entry(key)
            defer { trail.steps.top = .index(0) }
            try writeValue()
        }
        try BorrowedKey.lend(text: key, to: write)
    }

    @inline(__always)
    func open(_ kind: Event.Kind) throws {
        guard tokens.depth < Self.maxDepth else { throw tooDeep() }
        try tokens.open(kind)
    }

    @inline(never)
    func writeEmptyObject() throws {
        try open(.object)
        try tokens.close(.object)
    }

    @inline(__always)
    func nextSerial() -> Int {
        lastSerial &+= 1
        return lastSerial
    }

    @inline(__always)
    func checkStack() throws {
        if stackLimit.room < 0 { throw outOfStack() }
    }

    func codingPath(upTo trailCount: Int) -> [any CodingKey] {
        (relay?.encoder.codingPath ?? []) + trail.codingPath(upTo: trailCount)
    }

    /// The error for the value that is being written.
    func refusal(_ message: String, of value: Any = (), cause: Cause? = nil) -> EncodingError {
        .invalidValue(
            value,
            EncodingError.Context(
                codingPath: codingPath(upTo: trail.count), debugDescription: message, underlyingError: cause))
    }

    @inline(never)
    private func tooDeep() -> any Error {
        refusal("The value is nested more than \(Self.maxDepth) levels deep. Does it hold itself?")
    }

    @inline(never)
    private func outOfStack() -> any Error {
        refusal("The value is nested too deeply for this thread's stack. Does it hold itself?")
    }
}
