/// An object that has unknown or repeated keys, as one reading of it has found. It does not keep its window.
struct SuspectObject {
    private struct Member {
        let key: String
        let isRepeated: Bool
        /// In the object's own text, which may be that of a string.
        let offset: Int
        let position: TextPosition?
    }

    /// By the clock of the `KeyAudit`.
    let openedAt: Int
    let judgedAt: Int
    /// Where it is in the document, and in its own text.
    private let offsets: SIMD2<Int>
    private let location: Location
    private var members: [Member] = []
    private var knownKeys: Set<String>

    /// Nil if it has no such key.
    init?(
        _ object: Node, _ asked: AskedKeys, absentKeys: [String], _ strictness: Strictness, openedAt: Int, judgedAt: Int
    )
        throws
    {
        let refusesUnknown = strictness.contains(.knownKeys) && !asked[object.index].contains(.isReadWhole)
        let refusesRepeated = strictness.contains(.uniqueKeys)
        guard refusesUnknown || refusesRepeated else { return nil }
        var (known, seen, members) = (Set(absentKeys), Set<String>(), [Member]())
        var children = try ChildCursor(object, bytesPerChild: 128)
        while let child = try children.next() {
            let key = child.keyToken.repairedString
            let (isAsked, isRepeated) = (
                asked.hasAsked(for: child, of: object), refusesRepeated && !seen.insert(key).inserted
            )
            if isAsked { known.insert(key) }
            guard isRepeated || refusesUnknown && !isAsked else { continue }
            let offset = child.context.events.key(ofValueAt: child.index).tokenStart
            let (window, place) = child.context.origin ?? (child.context.run.window, offset)
            let position = object.session.options.isUsersText ? window.position(at: place) : nil
            members.append(Member(key: key, isRepeated: isRepeated, offset: offset, position: position))
        }
        members.removeAll { !$0.isRepeated && known.contains($0.key) }
        guard !members.isEmpty else { return nil }
        (self.openedAt, self.judgedAt, self.members, self.knownKeys) = (openedAt, judgedAt, members, known)
        (self.offsets, self.location) = ([object.byteOffset, object.event.offset], object.location)
    }

    /// The errors for the first keys that every reading of their object has found.
    ///
    /// - Parameter passed: The offsets of the objects in which some reading has found none.
    static func errors(among suspects: [SuspectObject], passed: some Sequence<Int>, limit: Int) -> [DecodingError] {
        var objects = Dictionary(suspects.map { ($0.offsets, $0) }) { $0.agreeing(with: $1) }
        for offset in passed { objects[[offset, offset]] = nil }
        let all = Array(objects.values)
        let places = all.indices.flatMap { object in
            all[object].members.prefix(limit).enumerated().map { (order: $1.position?.offset ?? $1.offset, object, $0) }
        }
        return places.sorted(by: <).prefix(limit).map { all[$1].error(for: all[$1].members[$2]) }
    }

    private func agreeing(with other: SuspectObject) -> SuspectObject {
        var (both, theirs) = (self, Set(other.members.map(\.offset)))
        both.members.removeAll { theirs.remove($0.offset) == nil }
        both.knownKeys.formUnion(other.knownKeys)
        return both
    }

    private func error(for member: Member) -> DecodingError {
        let place = location.appending(.key(member.key))
        guard !member.isRepeated else { return .repeatedKey(member.key, at: place, member.position) }
        let nearest = knownKeys.lazy.map { (member.key.distance(to: $0), $0) }.min(by: <)
        return .refusing(
            "The key \(String(excerptOf: member.key.utf8).quotedAsJSON) is unknown.",
            hint: nearest.map { "The nearest known key is \($1.quotedAsJSON)." }, at: place, member.position)
    }
}

extension DecodingError {
    static func repeatedKey(_ key: String, at location: Location, _ position: TextPosition?) -> DecodingError {
        refusing("The key \(String(excerptOf: key.utf8).quotedAsJSON) comes twice.", hint: nil, at: location, position)
    }

    fileprivate static func refusing(_ message: String, hint: String?, at location: Location, _ position: TextPosition?)
        -> DecodingError
    {
        let error = DecodingError.dataCorrupted(location.context(message + (hint.map { " " + $0 } ?? "")))
        return error.carrying(JSONDiagnostic(error, path: location.path, at: position, hint: hint))
    }
}

extension String {
    /// How many bytes must be added, removed or changed to make one key of the other. Only their starts count.
    fileprivate func distance(to other: String) -> Int {
        let (left, right) = (Array(utf8.prefix(64)), Array(other.utf8.prefix(64)))
        var row = Array(0...right.count)
        for byte in left {
            var diagonal = row[0]
            row[0] += 1
            for column in right.indices {
                let changed = diagonal + (byte == right[column] ? 0 : 1)
                (diagonal, row[column + 1]) = (
                    row[column + 1], Swift.min(changed, row[column] + 1, row[column + 1] + 1)
                )
            }
        }
        return row[right.count]
    }
}
