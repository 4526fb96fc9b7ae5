/// An object that has been opened for finding keys. Keyed containers and `Mapper` both read through it.
///
/// Of two equal keys the first wins, as in Foundation.
struct Members {
    /// One object of a run, as it is seen under some key rules.
    struct Identity: Hashable {
        let index: Int
        let rules: [KeyRule]
    }

    enum Search {
        /// The usual object: its keys are ASCII and under no rule, so their bytes are compared with the model's.
        case byBytes
        case byName(KeyIndex)
        case large(LargeObject)
        /// Like `byBytes`, for an object whose questions go into the run's `AskedKeys`. The payload is as for
        /// `notAnObject`, and is empty so that copying it counts no reference.
        case audited([UInt8])
        /// Someone wants to know which keys the model asks for: these watches, a snapshot, an audit or a trace.
        indirect case watched(Members, by: [KeyWatch])
        /// A `Mapper` can stand on any value, such as the string of an enum. Nothing reads the payload: with only one
        /// empty case, Swift copies this enum as cheaply as a reference.
        case notAnObject(RunContext)
    }

    let object: Node
    private let search: Search

    /// For an object that `isPlain`.
    init(plain object: Node) {
        (self.object, self.search) = (object, .byBytes)
    }

    /// For an object that has been opened before, and `isPlain` unless it has this index.
    init(_ object: Node, nameIndex: KeyIndex?) {
        (self.object, self.search) = (object, nameIndex.map(Search.byName) ?? .byBytes)
    }

    init(notAnObject value: Node) {
        (self.object, self.search) = (value, .notAnObject(value.context))
    }

    /// Opens an object. Like Foundation, this throws if any of its keys is not valid Unicode.
    ///
    /// - Parameter keyType: That of a keyed container, for coding paths.
    @inline(never)
    init(_ object: Node, keyType: KeyType? = nil) throws {
        try object.expect(.object)
        self.object = object
        let watches = KeyWatch.watches(on: object)
        let (audit, isPlain) = (object.audit, Self.isPlain(object.removing([.isWatched, .isInspected])))
        try audit?.open(object)
        let isAudited = audit != nil
        guard watches.isEmpty, !object.facts.contains(.isUnfinished), isPlain || !isAudited, object.keyTrace == nil
        else {
            let unwatched = try Members(object.removing([.isWatched, .isInspected, .isUnfinished]), keyType: keyType)
            for watch in watches { watch.openings.append((unwatched, keyType)) }
            self.search = .watched(Members(object: object, search: unwatched.search), by: watches)
            return
        }
        self.search =
            isAudited
            ? .audited([])
            : isPlain ? .byBytes : try Self.index(object, appliesRules: keyType?.appliesRules ?? true)
        guard let keyType else { return }
        switch search {
        case .large(let large): large.keyType = keyType
        case .byName(let index): try object.noteOpening(with: keyType, naming: index.naming)
        default: try object.noteOpening(with: keyType, naming: nil)
        }
    }

    private init(object: Node, search: Search) {
        (self.object, self.search) = (object, search)
    }

    /// The same members, whose values are read with these facts.
    func adding(_ facts: PlaceFacts) -> Members {
        guard case .watched(let members, let watches) = search else {
            return Members(object: object.adding(facts), search: search)
        }
        return Members(object: object.adding(facts), search: .watched(members.adding(facts), by: watches))
    }

    /// Whether a value is an object that can be searched by the bytes of its keys.
    static func isPlain(_ value: Node) -> Bool {
        let event = value.event
        return event.isPlainObject && !value.isLarge && event.length <= KeyCache.maxMembers
            && value.facts.isDisjoint(with: .needsKeyIndex)
    }

    private static func index(_ object: Node, appliesRules: Bool) throws -> Search {
        let cache = object.session.keyCaches.cache(for: object, appliesRules: appliesRules)
        if let index = try object.context.live?.keyIndex(of: object, naming: cache.naming) { return .byName(index) }
        guard object.isLarge || object.event.length > KeyCache.maxMembers else {
            return .byName(try KeyIndex(of: object, cache: cache))
        }
        let identity = Identity(index: object.index, rules: cache.naming.rules)
        if let kept = object.context.kept.members[identity] { return kept }
        let large = object.large.map { LargeObject($0, object: object, naming: cache.naming) }
        let search: Search = try large.map(Search.large) ?? .byName(KeyIndex(of: object, cache: cache))
        object.context.kept.members[identity] = search
        return search
    }

    // MARK: The quick search

    var cursor: MemberCursor {
        @inline(__always) get { if case .byBytes = search { MemberCursor(object) } else { .undecided } }
    }

    /// The index of an object that is searched by the names of its keys. It lives as long as these members.
    var nameIndex: Borrowed<KeyIndex>? {
        @inline(__always) get { if case .byName(let index) = search { Borrowed(index) } else { nil } }
    }

    @inline(__always)
    func find(_ key: String) -> Lookup {
        guard let short = SearchKey(short: key) else { return find(unusual: key) }
        return find(short: short)
    }

    /// For a key from `SearchKey(short:)`. The usual search makes no call, and so needs no stack frame.
    @inline(__always)
    func find(short key: SearchKey) -> Lookup {
        guard case .byBytes = search else {
            if case .byName(let index) = search {
                return Self.find(count: key.count, head: key.head, tail: key.tail, in: index, facts: object.facts)
            }
            guard case .audited = search else { return .undecided }
            return AskedKeys.find(
                count: key.count, head: key.head, tail: key.tail, inObjectAt: object.index, of: object.context)
        }
        guard isWide else { return findFromFront(key) }
        return WideObjects.find(
            count: key.count, head: key.head, tail: key.tail, inObjectAt: object.index, of: object.context)
    }

    @inline(__always)
    func find(bytes: Bytes) -> Lookup {
        let key = SearchKey(bytes)
        guard case .byBytes = search else {
            if case .byName(let index) = search { return Self.find(key, in: index, facts: object.facts) }
            guard case .audited = search else { return .undecided }
            return AskedKeys.find(key, inObjectAt: object.index, of: object.context)
        }
        let lookup = isWide ? WideObjects.find(key, inObjectAt: object.index, of: object.context) : findFromFront(key)
        return lookup == .absent && !key.isASCII ? findEquivalent(key.text) : lookup
    }

    @inline(always)
    private static func find(_ key: SearchKey, in index: KeyIndex, facts: PlaceFacts) -> Lookup {
        Lookup(index.winner(for: key, isMapped: facts.contains(.isMapped)).position)
    }

    /// Like the `find` above, compiled for a short key, whose parts fit the registers of a call.
    private static func find(count: Int, head: UInt64, tail: UInt64, in index: KeyIndex, facts: PlaceFacts) -> Lookup {
        find(SearchKey(count: count, head: head, tail: tail), in: index, facts: facts)
    }

    private var isWide: Bool { object.event.length >= WideObjects.minMembers }

    @inline(__always)
    private func findFromFront(_ key: SearchKey) -> Lookup {
        Lookup(object.context.events.firstMember(ofObjectAt: object.index, whereKey: key.matches))
    }

    private func find(unusual key: String) -> Lookup {
        key.withBytes { find(bytes: $0) }
    }

    /// A few characters, such as the Kelvin sign, are equal to an ASCII one.
    private func findEquivalent(_ key: String) -> Lookup {
        Lookup(object.children.first { object.at($0).keyToken.string == key })
    }

    // MARK: In any object

    func value(for key: String) throws -> Node? {
        switch search {
        case .large(let large): return try large.value(for: key, in: object)
        case .watched(let members, let watches):
            let value = try members.value(for: key)
            noteForAudit(key, foundAt: value)
            object.keyTrace?.note(key, foundAt: value, in: object, naming: members.nameIndex?.with(\.naming))
            if value == nil { object.tellSnapshot(.absentKey) }
            for watch in watches { try watch.note(asked: key, found: value) }
            return value
        case .audited:
            let value = try Members(plain: object).value(for: key)
            noteForAudit(key, foundAt: value)
            return value
        default:
            guard case .found(let index) = find(key) else { return nil }
            return object.at(index)
        }
    }

    private func noteForAudit(_ key: String, foundAt value: Node?) {
        if object.audit != nil { object.context.askedKeys?.note(key, foundAt: value, in: object) }
    }

    /// An error in the input is left for the next call that can throw, and for the end of `decode`.
    func contains(_ key: String) -> Bool {
        do {
            guard case .large(let large) = search else { return try value(for: key) != nil }
            return try large.ordinal(of: key, in: object) != nil
        } catch {
            return true
        }
    }

    /// Each member's name once, in document order, but for those that `makeKey` refuses.
    func keys<Key>(_ makeKey: (String) -> Key?) -> [Key] {
        if object.audit != nil { object.context.askedKeys?[object.index].insert(.isReadWhole) }
        switch search {
        case .byBytes, .audited:
            var seen: Set<String> = []
            return object.children.compactMap { object.at($0).keyToken.string }
                .compactMap { seen.insert($0).inserted ? makeKey($0) : nil }
        case .byName(let index): return index.names.compactMap(makeKey)
        case .large(let large): return (try? large.names())?.compactMap(makeKey) ?? []
        case .watched(let members, let watches):
            let keys = members.keys(makeKey)
            object.tellSnapshot(.allChildren)
            for watch in watches { watch.noteListing(isEmpty: keys.isEmpty) }
            return keys
        case .notAnObject: return []
        }
    }
}

/// What the quick search for a key has found.
@usableFromInline
enum Lookup: Equatable {
    /// The value is at this index among the events of the object's run.
    case found(Int)
    case absent
    /// It takes more than a search, such as reading on in a large object. Ask `Members.value(for:)`.
    case undecided

    init(_ index: Int?) {
        if let index { self = .found(index) } else { self = .absent }
    }
}
