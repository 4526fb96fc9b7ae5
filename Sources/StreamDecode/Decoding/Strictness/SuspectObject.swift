/// An object that may have unknown or repeated keys, as one reading has left it. It is small, since input can have many.
struct SuspectObject {
    private struct Member {
        let key: String
        let isRepeated: Bool
        /// In the object's own text, which may be that of a string.
        let offset: Int
        let position: TextPosition?
    }

    let object: Node
    let opening: AskedKeys.Opening
    /// By the clock of the `KeyAudit`.
    let judgedAt: Int

    /// Where it is in the document, and in its own text.
    private var offsets: (Int, Int) { (object.byteOffset, object.event.offset) }

    func hasRefusedKey(under strictness: Strictness) throws -> Bool { try !refusedMembers(under: strictness).isEmpty }

    /// The errors for the keys that every reading of their object refuses, from the first objects that have any.
    ///
    /// - Parameter passed: The offsets of the objects in which some reading has found none.
    static func errors(
        among suspects: [SuspectObject], passed: some Sequence<Int>, under strictness: Strictness, limit: Int
    )
        throws -> [DecodingError]
    {
        let passed = Set(passed)
        var rest = suspects.filter { $0.object.context.origin != nil || !passed.contains($0.object.byteOffset) }
            .sorted { $0.offsets < $1.offsets }[...]
        var found: [(offset: Int, error: DecodingError)] = []
        while found.count < limit, let first = rest.popFirst() {
            var members = try first.refusedMembers(under: strictness)
            while let other = rest.first, other.offsets == first.offsets {
                let theirs = Set(try rest.removeFirst().refusedMembers(under: strictness).map(\.offset))
                members.removeAll { !theirs.contains($0.offset) }
            }
            guard !members.isEmpty else { continue }
            let known = try first.knownKeys()
            found += members.prefix(limit - found.count).map {
                ($0.position?.offset ?? 0, first.error(for: $0, known: known))
            }
        }
        return found.sorted { $0.offset < $1.offset }.map(\.error)
    }

    private func refusedMembers(under strictness: Strictness) throws -> [Member] {
        guard let asked = object.context.askedKeys else { return [] }
        let refusesUnknown = strictness.contains(.knownKeys) && !asked[object.index].contains(.isReadWhole)
        let refusesRepeated = strictness.contains(.uniqueKeys)
        guard refusesUnknown || refusesRepeated else { return [] }
        var (found, seen, members) = (Set<String>(), Set<String>(), [Member]())
        var children = try ChildCursor(object, bytesPerChild: 128)
        while let child = try children.next() {
            let (key, isAsked) = (child.keyToken.repairedString, asked.hasAsked(for: child, of: object))
            let isRepeated = refusesRepeated && !seen.insert(key).inserted
            if isAsked { found.insert(key) }
            guard isRepeated || refusesUnknown && !isAsked else { continue }
            let offset = child.context.events.key(ofValueAt: child.index).tokenStart
            let (window, place) = child.context.origin ?? (child.context.run.window, offset)
            let position = object.session.options.isUsersText ? window.position(at: place) : nil
            members.append(Member(key: key, isRepeated: isRepeated, offset: offset, position: position))
        }
        members.removeAll { !$0.isRepeated && found.contains($0.key) }
        return members.isEmpty ? [] : removingCodingKeys(from: members, found: found)
    }

    /// A `Codable` model writes a `let` that has a value, and never reads it. Its key is still one of the `CodingKeys`.
    private func removingCodingKeys(from members: [Member], found: Set<String>) -> [Member] {
        let large = object.context.kept.members.values.lazy.compactMap {
            if case .large(let large) = $0 { large.keyType } else { nil }
        }
        guard let keyType = object.isLarge ? large.first : object.context.openedObjects[object.index].keyType?.object,
            keyType.isEnum
        else { return members }
        let naming = object.session.keyCaches.cache(for: object, appliesRules: true).naming
        let taken = Set(found.compactMap(naming.listedName))
        return members.filter {
            guard !$0.isRepeated, let name = naming.listedName(of: $0.key) else { return true }
            return taken.contains(name) || !keyType.hasKey(named: name)
        }
    }

    private func knownKeys() throws -> Set<String> {
        guard let asked = object.context.askedKeys else { return [] }
        var known = Set(asked.absent[opening.absentCount...].lazy.filter { $0.object == opening.index }.map(\.key))
        var children = try ChildCursor(object, bytesPerChild: 0)
        while let child = try children.next() {
            if asked.hasAsked(for: child, of: object) { known.insert(child.keyToken.repairedString) }
        }
        return known
    }

    private func error(for member: Member, known: Set<String>) -> DecodingError {
        let place = object.location.appending(.key(member.key))
        guard !member.isRepeated else { return .repeatedKey(member.key, at: place, member.position) }
        let nearest = known.lazy.map { (member.key.distance(to: $0), $0) }.min(by: <)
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
