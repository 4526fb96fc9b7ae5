/// For each string that a field has had: what the objects with that string have in common.
struct TagEvidence {
    private struct Group {
        let tag: String
        var count: Int
        /// What all of the objects had, and what any had.
        var always: Signature
        var ever: Signature
    }

    private static let maxTags: Int = 200
    private static let maxTagBytes: Int = 80
    /// The last words of keys that are usually tags. Those need less evidence.
    private static let usualWords: Set<String> = [
        "action", "class", "cmd", "command", "event", "kind", "method", "op", "operation", "tag", "type", "typename",
    ]

    private var groups: [Group] = []

    var tagCount: Int { groups.count }
    var objectCount: Int { groups.reduce(0) { $0 + $1.count } }

    static func isUsualName(_ key: String) -> Bool {
        usualWords.contains(SwiftNames.words(inCamelCase: key).last?.lowercased() ?? "")
    }

    /// Returns false once the strings are too many or too long for tags.
    mutating func add(_ tag: String, of signature: Signature) -> Bool {
        add(Group(tag: tag, count: 1, always: signature, ever: signature))
    }

    func merged(with other: TagEvidence) -> TagEvidence? {
        var merged = self
        return other.groups.allSatisfy { merged.add($0) } ? merged : nil
    }

    /// How much the string tells about the other members, or nil if too little for a tag.
    ///
    /// Two tags must each bring something that the other never has. Anything less is a struct with optionals.
    func strength(hasUsualName: Bool) -> Int? {
        let objects = objectCount
        guard groups.count >= 2, hasUsualName || objects >= max(groups.count * 4, 12) else { return nil }
        if hasUsualName {
            // In a few objects anything goes together by chance, so there the tag must explain much.
            if let sure = contrast(amongTagsSeen: 5) { return sure.separating.count }
            guard let (separating, varying) = contrast(amongTagsSeen: objects >= 20 ? 2 : 1) else { return nil }
            let isEnough = separating.own.count * 4 >= varying.own.count || separating.count - separating.own.count >= 6
            return isEnough ? separating.count : nil
        }
        guard let (separating, varying) = contrast(amongTagsSeen: 3, in: \.own), separating.count >= 8,
            separating.count * 3 >= varying.count * 2
        else { return nil }
        return separating.count
    }

    /// What some tag always brings and another never, and all that varies. Nil unless two tags differ both ways.
    private func contrast(amongTagsSeen minCount: Int, in part: (Signature) -> Signature = { $0 }) -> (
        separating: Signature, varying: Signature
    )? {
        let common = groups.filter { $0.count >= minCount }.map { (always: part($0.always), ever: part($0.ever)) }
        var (separating, varying, isMutual) = (Signature(), Signature(), false)
        for first in common {
            for second in common {
                let only = first.always.subtracting(second.ever)
                separating = separating.union(only)
                varying = varying.union(first.ever.subtracting(second.always))
                isMutual = isMutual || !only.isEmpty && !second.always.subtracting(first.ever).isEmpty
            }
        }
        return isMutual ? (separating, varying) : nil
    }

    private mutating func add(_ group: Group) -> Bool {
        guard let index = groups.firstIndex(where: { $0.tag == group.tag }) else {
            groups.append(group)
            return groups.count <= Self.maxTags && group.tag.utf8.count <= Self.maxTagBytes
        }
        groups[index].count += group.count
        groups[index].always = groups[index].always.intersection(group.always)
        groups[index].ever = groups[index].ever.union(group.ever)
        return true
    }
}

extension ObjectShape {
    /// Whether each object has a string under this key, and those are few enough for tags.
    func canBeTagged(by key: String) -> Bool {
        guard member == nil, let field = field(key) else { return false }
        return field.tally.total == field.tally[.string] && field.evidence?.objectCount == count
    }

    /// The field whose string seems to say which other fields an object has, if there is one.
    var tag: (key: String, count: Int)? {
        let candidates = fields.compactMap { key, field -> (key: String, rank: [Int])? in
            guard let evidence = field.evidence, canBeTagged(by: key) else { return nil }
            let isUsual = TagEvidence.isUsualName(key)
            return evidence.strength(hasUsualName: isUsual).map {
                (key, [isUsual ? 1 : 0, $0, -evidence.tagCount])
            }
        }
        return candidates.max { $0.rank.lexicographicallyPrecedes($1.rank) }.map { ($0.key, -$0.rank[2]) }
    }
}
