/// An object that has been opened for looking up keys. Both fronts read their properties through it.
///
/// The usual object has a few plain keys, and is searched from the front, by bytes, with no index at all.
struct Members {
    /// What `position(of:)` returns for a key that is absent.
    static var absent: Int { -1 }
    /// What it returns in a large object, whose values lie in other runs.
    static var elsewhere: Int { -2 }

    let object: Node
    let index: MemberIndex?

    /// Opens an object. Like Foundation, this reads all its keys, and throws if one is not valid Unicode.
    @inline(__always)
    init(_ object: Node, appliesRules: Bool) throws {
        self.index = object.hasPlainMembers ? nil : try MemberIndex.make(for: object, appliesRules: appliesRules)
        self.object = object
    }

    /// Without an index the object's keys must be plain.
    init(_ object: Node, index: MemberIndex?) {
        self.object = object
        self.index = index
    }

    /// For an object that `hasPlainMembers`.
    @inline(__always)
    init(plain object: Node) {
        self.object = object
        self.index = nil
    }

    /// For a value that need not be an object. Every key is `elsewhere`, so that no shortcut applies.
    init(otherThanObject value: Node) {
        self.object = value
        self.index = value.context.emptyIndex
    }

    /// The index of the value for `key` in the object's run, or `absent`, or `elsewhere`.
    @inline(__always)
    func position(of key: String) -> Int {
        if let short = KeyEnds(short: key) {
            guard index != nil else { return plainPosition(ofShort: short) }
            let position = indexedPosition(ofShort: short)
            if position != KeyEnds.undecided { return position }
        }
        return position(ofAny: key)
    }

    /// As `position(of:)`, or `KeyEnds.undecided`.
    @inline(__always)
    func position(ofShort key: KeyEnds) -> Int {
        index == nil ? plainPosition(ofShort: key) : indexedPosition(ofShort: key)
    }

    @inline(__always)
    private func plainPosition(ofShort key: KeyEnds) -> Int {
        object.isWide ? object.positionInWideObject(ofShort: key) : object.positionOfKey(matching: key.matches)
    }

    /// Apart, so that the plain search makes no call and needs no stack frame.
    @inline(never)
    private func indexedPosition(ofShort key: KeyEnds) -> Int {
        index?.position(ofShort: key, in: object) ?? KeyEnds.undecided
    }

    @inline(never)
    private func position(ofAny key: String) -> Int {
        key.withBytes { position(ofBytes: $0) }
    }

    @inline(never)
    func position(ofBytes key: Bytes) -> Int {
        guard index == nil, let long = LongKey(key) else { return position(ofUnusual: KeyProbe(key)) }
        let position =
            object.isWide
            ? object.positionInWideObject(hash: long.hash, matching: long.matches)
            : object.positionOfKey(matching: long.matches)
        return position >= 0 ? position : object.positionOfEquivalentKey(key)
    }

    @inline(never)
    private func position(ofUnusual key: KeyProbe) -> Int {
        if let index { return index.position(of: key, in: object) }
        let position = object.positionOfKey(matching: key.matches)
        return position >= 0 ? position : object.positionOfEquivalentKey(key.bytes)
    }

    @inline(__always)
    func value(at position: Int, for key: String) throws -> Node? {
        position >= 0 ? object.at(position) : position == Self.absent ? nil : try index?.value(for: key, in: object)
    }

    func value(for key: String) throws -> Node? {
        try value(at: position(of: key), for: key)
    }

    /// Errors are left for the next call that can throw, and for the end of `decode`.
    func contains(_ key: String) -> Bool {
        let position = position(of: key)
        return position == Self.elsewhere ? (try? index?.contains(key, in: object)) ?? true : position >= 0
    }

    /// Each member's name once, in document order.
    var names: [String] {
        if let index { return (try? index.names(in: object)) ?? [] }
        var seen: Set<String> = []
        return object.children.compactMap { object.at($0).keyToken.string }.filter { seen.insert($0).inserted }
    }
}

extension Node {
    /// Whether this is an object that needs no `MemberIndex`.
    @inline(__always)
    var hasPlainMembers: Bool { hasPlainKeys && facts.isDisjoint(with: .needsKeyIndex) }

    /// The same, as far as the file decides it.
    @inline(__always)
    var hasPlainKeys: Bool {
        let event = event
        return event.isPlainObject && !isLarge && event.length <= KeyTable.maxMembers
    }

    /// Searches an object whose keys are all ASCII without escapes. The first of two equal keys wins.
    @inline(__always)
    fileprivate func positionOfKey(matching: (PaddedBytes) -> Bool) -> Int {
        context.events.firstMember(ofObjectAt: index, whereKey: matching) ?? Members.absent
    }

    @inline(__always)
    fileprivate var isWide: Bool { event.length >= WideObjects.minMembers }

    @inline(never)
    fileprivate func positionInWideObject(ofShort key: KeyEnds) -> Int {
        positionInWideObject(hash: key.hash, matching: key.matches)
    }

    @inline(__always)
    fileprivate func positionInWideObject(hash: Int, matching: (PaddedBytes) -> Bool) -> Int {
        guard context.wideTable.object == index || switchWideTable() else { return positionOfKey(matching: matching) }
        return context.wideTable.firstMember(in: context.events, hash: hash, whereKey: matching) ?? Members.absent
    }

    /// Returns whether this object has a table now.
    @inline(never)
    private func switchWideTable() -> Bool {
        if context.wideObjects == nil { context.wideObjects = WideObjects() }
        guard let table = context.wideObjects?.table(forObjectAt: index, in: context.events) else { return false }
        context.wideTable = table
        return true
    }

    /// For a key that no plain one matches. A few characters, such as the Kelvin sign, equal an ASCII one.
    @inline(never)
    fileprivate func positionOfEquivalentKey(_ key: Bytes) -> Int {
        guard key.anyWord(satisfies: { !$0.isASCII }) else { return Members.absent }
        let text = String(decoding: key, as: UTF8.self)
        return children.first { at($0).keyToken.string == text } ?? Members.absent
    }
}
