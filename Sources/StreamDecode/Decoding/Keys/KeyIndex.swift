/// Which member of one object has each name. It is for objects whose keys cannot simply be compared with a model's:
/// those under a key strategy or key rules, with keys that are escaped or not ASCII, or with very many keys.
final class KeyIndex {
    let naming: KeyNaming
    private let numbers: KeyNumbers
    /// Nil if the numbers are this object's own.
    private let cache: KeyCache?
    /// By the number of a name.
    @exclusivity(unchecked) private var winners: GrowingBuffer<KeyCandidate> = GrowingBuffer(capacity: 32)

    /// An index without members.
    init(naming: KeyNaming) {
        (self.naming, self.numbers, self.cache) = (naming, KeyNumbers(), nil)
    }

    /// The index of an object that fits the window. A member's position is the index of its event.
    init(of object: Node, cache: KeyCache) throws {
        let (count, naming) = (Int(object.event.length), cache.naming)
        self.naming = naming
        guard count <= KeyCache.maxMembers, !naming.isCustom else {
            (self.numbers, self.cache) = (KeyNumbers(), nil)
            try object.checkMemory(count: count, stride: KeyNumbers.bytesPerName * naming.namesPerKey)
            let codingPath = naming.isCustom ? object.codingPath : []
            for index in object.children { try add(object.at(index), at: index, in: codingPath) }
            return
        }
        (self.numbers, self.cache) = (cache.numbers, cache)
        for index in object.children {
            let isNull = object.context.events[index].kind == .null
            for name in try cache.names(ofMemberAt: index, in: object) {
                offer(index, isNull: isNull, to: name.number, rank: name.rank)
            }
        }
    }

    /// Each name once, in the order of the members that have won them.
    var names: [String] {
        (0..<winners.count).filter { winners[$0] != .nobody && !numbers[$0].isFolded }
            .sorted { winners[$0].position ?? 0 < winners[$1].position ?? 0 }.map { numbers[$0].text }
    }

    /// Adds a member without the cache.
    ///
    /// - Parameter codingPath: That of the object, for a custom key strategy.
    @discardableResult
    func add(_ member: Node, at position: Int, in codingPath: @autoclosure () -> [any CodingKey]) throws -> String {
        let key = try member.writtenKey()
        guard !naming.keepsKeys else {
            offer(position, isNull: member.kind == .null, to: numbers.number(adding: KeyName(text: key)), rank: 0)
            return key
        }
        let names = naming.names(for: key, codingPath: codingPath())
        if naming.isCustom { member.context.locator.memory.customNames[member.index] = names[0].text }
        for name in names {
            offer(position, isNull: member.kind == .null, to: numbers.number(adding: name), rank: name.rank)
        }
        return key
    }

    /// The member that a model gets when it asks for `key`.
    @inline(__always)
    func winner(for key: SearchKey, isMapped: Bool) -> KeyCandidate {
        guard let names = cache?.names(forWanted: key) else { return winner(forUnknown: key, isMapped: isMapped) }
        var winner = KeyCandidate.nobody
        for name in names where name.number < winners.count && (isMapped || !name.isForMapper) {
            winner = min(winner, winners[name.number])
        }
        return winner
    }

    @inline(never)
    private func winner(forUnknown key: SearchKey, isMapped: Bool) -> KeyCandidate {
        cache?.remember(wanted: key)
        return winner(for: key.text, isMapped: isMapped)
    }

    func winner(for key: String, isMapped: Bool) -> KeyCandidate {
        guard !naming.keepsKeys else { return winner(ofName: numbers.number(of: KeyName(text: key))) }
        return naming.names(forWanted: key).lazy.filter { isMapped || !$0.isForMapper }
            .reduce(.nobody) { min($0, winner(ofName: numbers.number(of: $1))) }
    }

    private func winner(ofName number: Int?) -> KeyCandidate {
        guard let number, number < winners.count else { return .nobody }
        return winners[number]
    }

    private func offer(_ position: Int, isNull: Bool, to number: Int, rank: UInt16) {
        if number >= winners.count { winners.append(repeating: .nobody, count: number - winners.count + 16) }
        let candidate = KeyCandidate(rank: rank, isLosingNull: isNull && naming.nullsLose, position: position)
        winners[number] = min(winners[number], candidate)
    }
}

/// A member that answers to a name. Where several do, as `id` and `ID` under `.ignoreCase`, the least one wins.
struct KeyCandidate: Comparable, BitwiseCopyable {
    /// It loses to every member.
    static var nobody: KeyCandidate { KeyCandidate(bits: .max) }

    /// From the top down: whether it is a null that loses, its rank, its position.
    private let bits: UInt64

    /// Nil for `nobody`.
    var position: Int? { self == .nobody ? nil : Int(UInt32(truncatingIfNeeded: bits)) }

    /// Whether no later member could beat it.
    var isUnbeatable: Bool { bits >> 32 == 0 }

    static func < (left: KeyCandidate, right: KeyCandidate) -> Bool { left.bits < right.bits }
}

extension KeyCandidate {
    init(rank: UInt16, isLosingNull: Bool, position: Int) {
        let strength = UInt64(rank) | (isLosingNull ? 1 << 16 : 0)
        self.init(bits: strength << 32 | UInt64(UInt32(truncatingIfNeeded: position)))
    }
}

/// Gives each name a number, from 0 in the order that they come.
///
/// Names are compared as `String`s are, so the two ways to spell "é" are one name, as in Foundation. The standard
/// library's hash is seeded, so input cannot be made to collide.
final class KeyNumbers {
    /// The most that a name takes, with its candidate, just after everything has grown.
    static var bytesPerName: Int { 74 }

    @exclusivity(unchecked) private var table: KeyTable = KeyTable()
    // Two arrays, since a `KeyName` would be padded to 24 bytes.
    @exclusivity(unchecked) private var texts: [String] = []
    @exclusivity(unchecked) private var areFolded: [Bool] = []
    /// The one after that which was found last. A loop over `allKeys` asks in that order, which needs no hashing.
    @exclusivity(unchecked) private var expected: Int = 0

    subscript(number: Int) -> KeyName { KeyName(text: texts[number], isFolded: areFolded[number]) }

    func number(of name: KeyName) -> Int? {
        let isExpected = expected < texts.count && isName(name, at: expected)
        let number = isExpected ? expected : table.entry(withHash: Self.hash(name)) { isName(name, at: $0) }
        if let number { expected = number + 1 }
        return number
    }

    /// Like the `number` above, but a new name gets a number.
    func number(adding name: KeyName) -> Int {
        let hash = Self.hash(name)
        if let known = table.entry(withHash: hash, where: { isName(name, at: $0) }) { return known }
        table.append(texts.count, withHash: hash)
        texts.append(name.text)
        areFolded.append(name.isFolded)
        return texts.count - 1
    }

    private func isName(_ name: KeyName, at number: Int) -> Bool {
        texts[number] == name.text && areFolded[number] == name.isFolded
    }

    private static func hash(_ name: KeyName) -> UInt32 { UInt32(truncatingIfNeeded: name.text.hashValue) }
}
