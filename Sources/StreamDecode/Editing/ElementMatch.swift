/// Tells which text belongs to which element of an array that has changed.
///
/// An element that has not changed is found wherever it has moved. One that has changed is found by its `id`, or by its
/// position if nothing has moved. Anything else would be a guess, which is made only if no unread key depends on it.
struct ElementMatch {
    /// One element of the array as it is to be. One that the model has not kept has only text.
    typealias Element = (text: Node?, old: Node?, new: Node?)

    private(set) var elements: [Element] = []
    /// The old elements that are gone, with their texts.
    var removed: [(text: Node, old: Node)] { unmatchedOld.map { (texts[$0], old[$0]) } }

    private let old: [Node]
    private let new: [Node]
    private let newArray: Node
    private let trace: KeyTrace
    /// The text of each old element.
    private var texts: [Node] = []
    /// Equal elements have equal numbers.
    private var kinds: (old: [Int], new: [Int]) = ([], [])
    /// For each new element, the old one that it was.
    private var sources: [Int?]

    init(text: Node, old: Node, new: Node, trace: KeyTrace) throws {
        (self.old, self.new, self.newArray, self.trace) = (old.childNodes, new.childNodes, new, trace)
        self.sources = self.new.map { _ in nil }
        let kept = text.childNodes.filter { !trace.dropped.contains(KeyTrace.Place($0)) }
        guard let texts = try ElementTexts.texts(of: self.old, among: kept) else {
            throw new.refusalToEdit(
                "The model has more elements here than the text, so it cannot be told where a change belongs.")
        }
        self.texts = texts
        var numbers: [JSONValue: Int] = [:]
        func number(of element: Node) throws -> Int {
            let value = try JSONValue(element)
            if let known = numbers[value] { return known }
            numbers[value] = numbers.count
            return numbers.count - 1
        }
        self.kinds = try (self.old.map(number), self.new.map(number))
        try matchUnchanged()
        try matchChanged()
        try arrange(among: text.childNodes)
    }

    private mutating func matchUnchanged() throws {
        if new.count < old.count, let first = kinds.new.places(in: kinds.old),
            let last = kinds.new.reversed().places(in: kinds.old.reversed())
        {
            // Elements have only been removed, but of equal ones it may be unclear which.
            for (one, other) in zip(first, last.reversed()) { try checkInterchangeable(one, old.count - 1 - other) }
            return sources = first
        }
        if new.count > old.count, let places = kinds.old.places(in: kinds.new) {
            return places.enumerated().forEach { sources[$1] = $0 }
        }
        if new.count == old.count { sources = new.indices.map { kinds.old[$0] == kinds.new[$0] ? $0 : nil } }
        var unused = Dictionary(grouping: unmatchedOld.reversed()) { kinds.old[$0] }
        let before = sources
        for index in unmatchedNew { sources[index] = unused[kinds.new[index]]?.popLast() }
        guard sources != before else { return }
        // Once anything has moved, equal elements may have changed places too.
        let remaining = Set(kinds.new)
        // Nothing but flags cannot tell elements apart, so they may as well have been changed in place.
        if old.allSatisfy({ $0.kind == .object && $0.childNodes.allSatisfy { $0.kind == .true || $0.kind == .false } })
        {
            for index in old.indices.dropFirst() { try checkInterchangeable(0, index) }
        }
        for (kind, twins) in Dictionary(grouping: old.indices, by: { kinds.old[$0] }) where remaining.contains(kind) {
            for twin in twins.dropFirst() { try checkInterchangeable(twins[0], twin) }
        }
    }

    private mutating func matchChanged() throws {
        guard !unmatchedOld.isEmpty, !unmatchedNew.isEmpty else { return }
        let ids = (old: Self.uniqueMembers(of: old, withKey: "id"), new: Self.uniqueMembers(of: new, withKey: "id"))
        let (likeliest, free) = (likeliestSources(of: unmatchedNew, among: unmatchedOld), Set(unmatchedOld))
        // An id at another position may have been renumbered, so there the other members must not speak against it.
        for (id, index) in ids.new where sources[index] == nil {
            if let source = ids.old[id], free.contains(source), source == index || source == likeliest[index] {
                sources[index] = source
            }
        }
        let (olds, news) = (unmatchedOld, unmatchedNew)
        guard !olds.isEmpty, !news.isEmpty else { return }
        let (named, renamed) = (Set(ids.old.values), Set(ids.new.values))
        let isInPlace =
            old.count == new.count && sources.enumerated().allSatisfy { $1 ?? $0 == $0 }
            && news.allSatisfy { likeliest[$0] ?? $0 == $0 && !(renamed.contains($0) && isMostlyNew($0)) }
        if isInPlace { return sources = Array(new.indices) }

        // Old elements with an id that no new element has are gone, and any with an id that is new have been added.
        let haveOtherIds =
            olds.allSatisfy(named.contains) && news.allSatisfy { renamed.contains($0) && likeliest[$0] == nil }
        if haveOtherIds, olds != news { return }
        if try olds.contains(where: hasUnreadKeys) { throw ambiguity }
        var rest = Set(olds)
        for index in news { sources[index] = likeliest[index].flatMap { rest.remove($0) } }
    }

    /// Whether an element whose id has changed shares so little with the one at its position that it may be another.
    private func isMostlyNew(_ index: Int) -> Bool {
        let others = Self.members(of: new[index]).filter { $0.name.key != "id" }
        return Set(others).subtracting(Self.members(of: old[index])).count * 2 > others.count
    }

    /// For each new element, the old one with which it has most members in common that no other old one has. In a tie
    /// that is the one at its own position.
    private func likeliestSources(of news: [Int], among olds: [Int]) -> [Int: Int] {
        let owners = Self.uniqueMembers(of: olds.map { old[$0] }, withKey: nil)
        var likeliest: [Int: Int] = [:]
        for index in news {
            let votes = Dictionary(
                Self.members(of: new[index]).compactMap { owners[$0] }.map { (olds[$0], 1) }, uniquingKeysWith: +)
            likeliest[index] =
                votes.max { ($0.value, $0.key == index ? 1 : 0, $1.key) < ($1.value, $1.key == index ? 1 : 0, $0.key) }?
                .key
        }
        return likeliest
    }

    /// Puts the elements in their new order, and leaves the text that the model has not kept where it was.
    private mutating func arrange(among all: [Node]) throws {
        var arranged: [Element] = zip(sources, new).map { source, new in
            (source.map { texts[$0] }, source.map { old[$0] }, new)
        }
        // The order of a model that has not kept that of the text means nothing.
        if !zip(texts, texts.dropFirst()).allSatisfy({ $0.index < $1.index }) {
            arranged.sort { $0.text?.index ?? .max < $1.text?.index ?? .max }
        }
        let used = Set(texts.map(\.index))
        // A set has read only one of several equal values, and would read the next in its place.
        let gone = Set(try unmatchedOld.filter { !old[$0].kind.isContainer }.map { try old[$0].scalarValue })
        var passedOver = try all.filter {
            try !used.contains($0.index) && ($0.kind.isContainer || !gone.contains($0.scalarValue))
        }[...]
        for element in arranged {
            while let first = passedOver.first, first.index < element.text?.index ?? 0 {
                elements.append((passedOver.removeFirst(), nil, nil))
            }
            elements.append(element)
        }
        let end = elements.lastIndex { $0.text != nil }.map { $0 + 1 } ?? 0
        elements.insert(contentsOf: passedOver.map { ($0, nil, nil) }, at: end)
    }

    private var unmatchedNew: [Int] { new.indices.filter { sources[$0] == nil } }

    private var unmatchedOld: [Int] {
        let used = Set(sources)
        return old.indices.filter { !used.contains($0) }
    }

    private func hasUnreadKeys(_ index: Int) throws -> Bool {
        try TextSpot(texts[index], trace: trace).hasUnreadKeys(besides: old[index])
    }

    private func checkInterchangeable(_ one: Int, _ other: Int) throws {
        if try !texts[one].text.equals(texts[other].text) && (hasUnreadKeys(one) || hasUnreadKeys(other)) {
            throw ambiguity
        }
    }

    private var ambiguity: EncodingError {
        newArray.refusalToEdit(
            "It cannot be told which text belongs to which element of this array, and a guess could lose or move keys that the model "
                + "does not read. Let the model read an id, or write the changes to elements before any is added, removed or moved."
        )
    }

    /// A member of an object, or an element with its position.
    private struct Member: Hashable {
        let name: Node.ChildName
        let text: OwnedBytes
    }

    private static func members(of element: Node) -> [Member] {
        element.namedChildren.map { Member(name: $0.name, text: OwnedBytes(copying: $0.value.text)) }
    }

    /// The members that only one of the elements has, each with the position of that one.
    private static func uniqueMembers(of elements: [Node], withKey key: String?) -> [Member: Int] {
        let all = elements.enumerated().flatMap { position, element in
            members(of: element).filter { key == nil || $0.name.key == key }.map { ($0, Optional(position)) }
        }
        return Dictionary(all) { _, _ in nil }.compactMapValues(\.self)
    }
}

extension Sequence<Int> {
    /// The first positions at which another sequence has all these numbers in their order, or nil if it has not.
    fileprivate func places(in other: some Sequence<Int>) -> [Int]? {
        var (rest, places) = (other.enumerated().makeIterator(), [Int]())
        for number in self {
            var next = rest.next()
            while let (_, candidate) = next, candidate != number { next = rest.next() }
            guard let next else { return nil }
            places.append(next.offset)
        }
        return places
    }
}
