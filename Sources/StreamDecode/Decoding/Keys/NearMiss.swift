/// A key in the file that differs from an absent one only in case, underscores or hyphens, as `user_id` from `userID`.
struct NearMiss {
    private let wanted: String
    private let written: String
    /// What the key strategy and rules make of `written`.
    private let name: String

    /// - Parameter allowingTypo: Whether one letter may be wrong too, which takes longer to find out.
    init?(for key: any CodingKey, in object: Node, allowingTypo: Bool = false) {
        guard object.kind == .object, object.event.length <= KeyCache.maxMembers,
            let written = key.stringValue.withBytes({ wanted in
                Self.key(in: object, where: wanted.resembles)
                    ?? (allowingTypo ? Self.key(in: object, where: wanted.isTypo) : nil)
            }),
            !(key is DynamicKey) || object.facts.contains(.isMapped)
        else { return nil }
        let naming = object.session.keyCaches.cache(for: object, appliesRules: true).naming
        guard let name = naming.listedName(of: written) else { return nil }
        // It may be the key of another property.
        guard key is DynamicKey || type(of: key).init(stringValue: name) == nil else { return nil }
        (self.wanted, self.written, self.name) = (key.stringValue, written, name)
    }

    var advice: String {
        let renaming = name == written ? "" : ", which is read as \(name.quotedAsJSON)"
        return "The object has the key \(written.quotedAsJSON)\(renaming). \(cure) if that is the one."
    }

    private var cure: String {
        if name.lowercased() == wanted.lowercased() { return "Add .ignoreCase to keyRules" }
        if KeyRule.convertFromSnakeCase(name) == wanted { return "Set keyDecodingStrategy to .convertFromSnakeCase" }
        return "Add .rename(\(written.quotedAsJSON), to: \(wanted.quotedAsJSON)) to keyRules"
    }

    private static func key(in object: Node, where isNear: (Bytes) -> Bool) -> String? {
        guard object.isLarge else {
            let member = object.children.first { object.at($0).keyToken.withUnescapedBytes(isNear) }
            return member.flatMap { object.at($0).keyToken.string }
        }
        // The search for the absent key has passed all the others.
        let passed = object.context.kept.members.values.compactMap {
            if case .large(let large) = $0 { large.writtenKeys } else { nil }
        }
        return passed.joined().first { $0.withBytes(isNear) }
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

    /// Whether one letter is added, lost or changed, or two change places. Keys that are shorter are all alike.
    fileprivate func isTypo(of other: Bytes) -> Bool {
        let (longer, shorter) = (Swift.max(count, other.count), Swift.min(count, other.count))
        guard longer >= 4, longer - shorter <= 1 else { return false }
        let start = zip(self, other).prefix(while: ==).count
        let end = Swift.min(zip(reversed(), other.reversed()).prefix(while: ==).count, shorter - start)
        let differing = longer - start - end
        return differing == 1
            || differing == 2 && longer == shorter && self[start] == other[start + 1] && self[start + 1] == other[start]
    }
}

extension UInt8 {
    fileprivate var joinsWords: Bool { self == UInt8(ascii: "_") || self == UInt8(ascii: "-") }
    fileprivate var lowercased: UInt8 { self &- 0x41 < 26 ? self | 0x20 : self }
}
