/// Reads the properties of a `@Mappable` model. Only generated code uses it.
///
/// Each property is read as by `Mapper.from(_:default:)`. A plain key whose value is exact needs little more than a
/// comparison of bytes. Anything else goes to the mapper, for that one property.
///
/// No key may be asked for twice, other than as a path.
public struct _PropertyReader: ~Copyable {
    /// What held before a property's date strategy.
    public struct Dates {
        fileprivate let outer: DateScope
        fileprivate let object: Node.Loan
        fileprivate let unusual: UnusualMapper?
    }

    private(set) var object: Node.Loan
    private(set) var cursor: MemberCursor
    /// Set if the object is searched by the names of its keys.
    private let nameIndex: Borrowed<KeyIndex>?
    /// Set if it is searched in neither that way nor the plain one. Any other mapper is made when it is needed.
    private var unusual: UnusualMapper?

    @usableFromInline var map: Mapper {
        unusual?.map ?? object.with { object in Mapper(Members(object, nameIndex: nameIndex?.with { $0 })) }
    }

    /// Starts at the model's first key. It borrows the mapper until `finish(_:)`.
    ///
    /// An initialiser would retain its argument. With `borrowing`, Swift 6.3 releases a part of it once too often.
    @inline(__always)
    public static func reading(_ map: Mapper) -> _PropertyReader {
        let (cursor, nameIndex) = (map.members.cursor, map.members.nameIndex)
        return _PropertyReader(
            object: Node.Loan(map.node), cursor: cursor, nameIndex: nameIndex,
            unusual: cursor.comparesBytes || nameIndex != nil ? nil : UnusualMapper(map))
    }

    @inline(__always)
    private init(object: Node.Loan, cursor: MemberCursor, nameIndex: Borrowed<KeyIndex>?, unusual: UnusualMapper?) {
        (self.object, self.cursor, self.nameIndex, self.unusual) = (object, cursor, nameIndex, unusual)
    }

    /// Keeps the mapper alive up to here.
    @inlinable @inline(always)
    public func finish(_ map: Mapper) { extendLifetime(map) }

    /// - Parameter object: One that is `forMapper`, and that `Members.isPlain`. The caller keeps it alive.
    @inline(__always)
    init(plain object: Node) {
        self.init(object: Node.Loan(object), cursor: MemberCursor(object), nameIndex: nil, unusual: nil)
    }

    /// Makes the reads up to `end(_:)` use a date strategy.
    ///
    /// - Parameter property: A number that no other property of the model has.
    public mutating func begin(dates strategy: DateStrategy, property: Int) -> Dates {
        let dates = Dates(
            outer: object.with { DateScope(at: $0, strategy, property: property) }, object: object, unusual: unusual)
        unusual = unusual.map { UnusualMapper(Mapper($0.map.members.adding(.usesMapperDates))) }
        object = object.with { Node.Loan($0.adding(.usesMapperDates)) }
        return dates
    }

    /// Ends what `begin(dates:property:)` has begun.
    public mutating func end(_ dates: Dates) {
        (object, unusual) = (dates.object, dates.unusual)
        object.with(dates.outer.end)
    }

    /// Starts again on another value under the same rules, unless that is no plain object.
    @inline(__always)
    mutating func move(toPlainObjectAt index: Int) -> Bool {
        object.move(to: index)
        guard object.with(Members.isPlain) else { return false }
        cursor = object.with(MemberCursor.init)
        return true
    }

    @usableFromInline mutating func string(_ key: LiteralKey) throws -> String { try scalar(key) }
    @usableFromInline mutating func int(_ key: LiteralKey) throws -> Int { try scalar(key) }
    @usableFromInline mutating func double(_ key: LiteralKey) throws -> Double { try scalar(key) }
    @usableFromInline mutating func bool(_ key: LiteralKey) throws -> Bool { try scalar(key) }
    @usableFromInline mutating func optionalString(_ key: LiteralKey) throws -> String? { try optionalScalar(key) }
    @usableFromInline mutating func optionalInt(_ key: LiteralKey) throws -> Int? { try optionalScalar(key) }
    @usableFromInline mutating func optionalDouble(_ key: LiteralKey) throws -> Double? { try optionalScalar(key) }
    @usableFromInline mutating func optionalBool(_ key: LiteralKey) throws -> Bool? { try optionalScalar(key) }
    @usableFromInline mutating func givenString(_ key: LiteralKey) throws -> String? { try givenScalar(key) }
    @usableFromInline mutating func givenInt(_ key: LiteralKey) throws -> Int? { try givenScalar(key) }
    @usableFromInline mutating func givenDouble(_ key: LiteralKey) throws -> Double? { try givenScalar(key) }
    @usableFromInline mutating func givenBool(_ key: LiteralKey) throws -> Bool? { try givenScalar(key) }

    @usableFromInline
    mutating func required<Value: Decodable>(_ key: LiteralKey) throws -> Value {
        try required(at: find(key), key)
    }

    @usableFromInline
    mutating func findUnlessAbsent(_ key: LiteralKey) -> Lookup? {
        let lookup = find(key)
        return lookup == .absent ? nil : lookup
    }

    @usableFromInline
    mutating func findUnlessEmptyArray(_ key: LiteralKey) -> Lookup? {
        let lookup = find(key)
        guard case .found(let index) = lookup, events[index].kind == .array, events[index].span == 2 else {
            return lookup
        }
        return nil
    }

    /// An optional of a generated model, which is nil only if its value is absent or null.
    @usableFromInline
    func nilIfMissing<Value: Decodable>(at lookup: Lookup, _ key: LiteralKey) throws -> Value? {
        guard case .found(let index) = lookup, isUsual(index) else {
            if isNull(lookup), !object.with({ $0.holdsNil(Value.self) }) { return nil }
            return try recover(key, from: nil) as Value?
        }
        @inline(__always) func decode(in object: Node) throws -> Value? {
            try object.at(index).removing(.isMapped).decodeOptional { try recover(key, from: $0) as Value? }
        }
        return try object.with(decode)
    }

    @usableFromInline @inline(never)
    func given<Value: Decodable>(at lookup: Lookup, _ key: LiteralKey) throws -> Value? {
        guard case .found(let index) = lookup, isUsual(index) else { return try given(key, after: nil) }
        do { return try value(at: index) as Value } catch { return try given(key, after: error) }
    }

    @inline(__always)
    private mutating func find(_ key: LiteralKey) -> Lookup {
        cursor.findNext(key, in: events) ?? (cursor.comparesBytes ? search(key) : searchByName(key))
    }

    @inline(never)
    private mutating func search(_ key: LiteralKey) -> Lookup {
        let index = object.with(\.index)
        guard events[index].length <= MemberCursor.fewMembers else { return searchMany(key, in: index) }
        return searchFromFront(key, in: index)
    }

    /// It is a separate function, so that the search of a few members saves no registers.
    @inline(never)
    private mutating func searchMany(_ key: LiteralKey, in index: Int) -> Lookup {
        let lookup = cursor.find(key, in: events)
        guard lookup == .undecided else { return lookup }
        return events[index].length < WideObjects.minMembers ? searchFromFront(key, in: index) : searchMembers(key)
    }

    @inline(__always)
    private func searchFromFront(_ key: LiteralKey, in index: Int) -> Lookup {
        Lookup(events.firstMember(ofObjectAt: index) { key.matches($0.bytes) })
    }

    @inline(never)
    private mutating func searchByName(_ key: LiteralKey) -> Lookup {
        guard let nameIndex, key.count < 16 else { return searchMembers(key) }
        let whole = SearchKey(key.bytes)
        let short = SearchKey(count: whole.count, head: whole.head, tail: whole.tail)
        return nameIndex.with { Lookup($0.winner(for: short, isMapped: true).position) }
    }

    @inline(never)
    private func searchMembers(_ key: LiteralKey) -> Lookup {
        guard cursor.comparesBytes else { return map.members.find(bytes: key.bytes) }
        return object.with { Members(plain: $0).find(bytes: key.bytes) }
    }

    var events: EventView { @inline(__always) get { object.with { $0.context.events } } }

    @inline(__always)
    func exact<Scalar: JSONScalar>(at lookup: Lookup) -> Scalar? {
        if case .found(let index) = lookup { Scalar.exact(events.token(at: index)) } else { nil }
    }

    @inline(__always)
    private func isNull(_ lookup: Lookup) -> Bool {
        if case .found(let index) = lookup { events[index].kind == .null } else { false }
    }

    @inline(__always)
    private mutating func scalar<Scalar: JSONScalar>(_ key: LiteralKey) throws -> Scalar {
        let lookup = find(key)
        return try exact(at: lookup) ?? required(found: lookup, key)
    }

    @inline(__always)
    private mutating func optionalScalar<Scalar: JSONScalar>(_ key: LiteralKey) throws -> Scalar? {
        let lookup = find(key)
        if lookup == .absent || isNull(lookup) { return nil }
        if let value: Scalar = exact(at: lookup) { return value }
        return try required(found: lookup, key) as Scalar?
    }

    @inline(__always)
    private mutating func givenScalar<Scalar: JSONScalar>(_ key: LiteralKey) throws -> Scalar? {
        let lookup = find(key)
        return lookup == .absent ? nil : try exact(at: lookup) ?? given(at: lookup, key)
    }

    @usableFromInline @inline(never)
    func required<Value: Decodable>(found lookup: Lookup, _ key: LiteralKey) throws -> Value {
        try required(at: lookup, key)
    }

    @inline(__always)
    private func required<Value: Decodable>(at lookup: Lookup, _ key: LiteralKey) throws -> Value {
        guard case .found(let index) = lookup, isUsual(index) else { return try recover(key, from: nil) }
        do { return try value(at: index) } catch { return try recover(key, from: error) }
    }

    /// Whether the value is no null, and no subclass has set a date strategy for it.
    @inline(__always)
    private func isUsual(_ index: Int) -> Bool {
        events[index].kind != .null && object.with { $0.context.modelState == nil }
    }

    @inline(__always)
    private func value<Value: Decodable>(at index: Int) throws -> Value {
        @inline(__always) func decode(in object: Node) throws -> Value {
            try object.at(index).removing(.isMapped).decode(Value.self)
        }
        return try object.with(decode)
    }

    @inline(never)
    private func given<Value: Decodable>(_ key: LiteralKey, after failure: (any Error)?) throws -> Value? {
        try map.given(at: map.follow(key.text, isNested: false), failure: failure)
    }

    @inline(never)
    private func recover<Value: Decodable>(_ key: LiteralKey, from failure: (any Error)?) throws -> Value {
        try map.requiredUnlessOptional(at: map.follow(key.text, isNested: false), failure: failure)
    }
}

/// A reference, so that the usual reader is small and has next to nothing to release.
private final class UnusualMapper {
    let map: Mapper

    @inline(never)
    init(_ map: Mapper) { self.map = map }
}
