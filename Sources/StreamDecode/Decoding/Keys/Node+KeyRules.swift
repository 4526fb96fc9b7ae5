// For an object that a model reads by key.
extension Node {
    /// The table for the key rules that hold here. The object's place is asked about only if some rule has a path.
    @inline(__always)
    func keyTable(appliesRules: Bool) -> KeyTable {
        guard appliesRules else { return session.keyTables.tableWithoutRules() }
        let scopedRules = session.keyTables.hasScopedRules ? reachedDecoderRules : []
        guard facts.contains(.hasOwnKeyRules) || !session.scopingModels.isEmpty else {
            return session.keyTables.table(scopedRules: scopedRules)
        }
        let (own, reached) = (facts.contains(.hasOwnKeyRules) ? modelDecoder?.ownRules : nil, reachedOwnRules)
        return session.keyTables.table(scopedRules: scopedRules, model: own, reached: reached)
    }

    /// Keeps what coding paths cannot work out from the decoder's settings.
    @inline(__always)
    func noteNaming(_ naming: @autoclosure () -> KeyNaming, for keyType: KeyType) {
        guard !facts.isDisjoint(with: [.hasOwnKeyRules, .isInsideList]) || !session.scopingModels.isEmpty else {
            return
        }
        context.locator.ownNamings[index] = (keyType.number, naming())
    }

    private var reachedDecoderRules: [Int] {
        guard facts.contains(.isInsideList) else { return context.locator.scopedRules(at: index) }
        var progress = RulePathMatcher(rules: session.rules.keyRules)
        for step in pathForRules { progress.advance(by: step) }
        return progress.reachedRules
    }

    /// The keys of a list with gaps are indices, which a rule's path need not spell.
    private var pathForRules: [JSONPath.Component] {
        guard facts.contains(.isInsideList) else { return location.components }
        return location.components.map { step in
            guard case .key(let key) = step, let index = Int(key), index >= 0 else { return step }
            return .index(index)
        }
    }

    /// The rules that the models around the object have aimed at it, those of the nearest first.
    private var reachedOwnRules: [KeyRule] {
        guard !session.scopingModels.isEmpty else { return [] }
        let path = pathForRules
        return session.scopingModels.reversed().flatMap { $0.rules.rules(reachedBy: path.dropFirst($0.depth)) }
    }

    /// For a key that is absent: a sentence about one that differs only in case or underscores, with the cure.
    func nearMiss(for key: any CodingKey) -> String? {
        let wanted = key.stringValue
        guard kind == .object, event.length <= KeyTable.maxMembers,
            let written = wanted.withBytes({ writtenKey(resembling: $0) }),
            !(key is DynamicKey) || facts.contains(.isMapped)
        else { return nil }
        let naming = keyTable(appliesRules: true).naming
        guard !naming.isCustom else { return nil }
        let name = naming.names(for: written, codingPath: [])[0].name.text
        // It may be the key of another property.
        guard key is DynamicKey || type(of: key).init(stringValue: name) == nil else { return nil }
        let cure =
            name.lowercased() == wanted.lowercased()
            ? "Add .ignoreCase to keyRules"
            : KeyRule.convertFromSnakeCase(name) == wanted
                ? "Set keyDecodingStrategy to .convertFromSnakeCase"
                : "Add .rename(\(written.quotedAsJSON), to: \(wanted.quotedAsJSON)) to keyRules"
        let renaming = name == written ? "" : ", which is read as \(name.quotedAsJSON)"
        return "The object has the key \(written.quotedAsJSON)\(renaming). \(cure) if that is the one."
    }

    private func writtenKey(resembling wanted: Bytes) -> String? {
        guard isLarge else {
            let member =
                event.hasUnusualKey
                ? children.first { at($0).keyToken.withUnescapedBytes(wanted.resembles) }
                : context.events.firstMember(ofObjectAt: index) { wanted.resembles($0.bytes) }
            return member.flatMap { at($0).keyToken.string }
        }
        // The search for the absent key has passed all the others.
        let keys = context.keptIndexes.values.lazy.compactMap { ($0 as? LargeObject)?.writtenKeys }.max {
            $0.count < $1.count
        }
        return keys?.first { $0.withBytes(wanted.resembles) }
    }
}

extension Bytes {
    /// Whether the two differ at most in ASCII case, underscores and hyphens.
    fileprivate func resembles(_ other: Bytes) -> Bool {
        var (left, right) = (0, 0)
        while true {
            while left < count, self[left].joinsWords { left += 1 }
            while right < other.count, other[right].joinsWords { right += 1 }
            guard left < count, right < other.count else { return left == count && right == other.count }
            guard self[left].lowercased == other[right].lowercased else { return false }
            (left, right) = (left + 1, right + 1)
        }
    }
}

extension UInt8 {
    fileprivate var joinsWords: Bool { self == UInt8(ascii: "_") || self == UInt8(ascii: "-") }
    fileprivate var lowercased: UInt8 { self &- 0x41 < 26 ? self | 0x20 : self }
}
