extension Shape {
    /// Folds each object whose keys look like data rather than field names, from the root down.
    func foldDataKeys() {
        var hasFolded = true
        while hasFolded {
            let occurrences = Occurrence.all(in: self)
            let dictionaries = Dictionary(
                occurrences.compactMap { place in place.object.member.map { (place.key, $0.tally.broadKinds) } },
                uniquingKeysWith: { first, _ in first })
            // A fold changes all that lies deeper, which is judged anew.
            var foldedDepth = Int.max
            for place in occurrences where place.depth <= foldedDepth {
                let object = place.object.current
                guard
                    object.hasDataKeys(
                        under: place.key, kindsElsewhere: place.key.isEmpty ? nil : dictionaries[place.key]),
                    object.tag == nil
                else { continue }
                object.foldFields()
                foldedDepth = place.depth
            }
            hasFolded = foldedDepth < .max
        }
    }
}

extension ObjectShape {
    /// A guess. Either answer gives models that hold every value.
    ///
    /// - Parameter kindsElsewhere: What a dictionary under the same key holds, if there is one.
    fileprivate func hasDataKeys(under key: String, kindsElsewhere: Set<Tally.Kind>?) -> Bool {
        let fields = fields
        guard !fields.isEmpty else { return false }
        let kinds = Set(fields.flatMap(\.shape.tally.broadKinds))
        func most(_ test: ((key: String, shape: Shape)) -> Bool) -> Bool {
            fields.count(where: test) * 2 > fields.count
        }
        // The share of the keys that an object has, on average.
        let density = Double(fields.reduce(0) { $0 + $1.shape.tally.presence }) / Double(count * fields.count)
        let hasSchema = count >= 3 && fields.contains { $0.shape.tally.presence == count }
        if fields.count >= 50, density < 0.05, !hasSchema { return true }
        if fields.allSatisfy({ $0.key.looksLikeData }) { return true }
        guard kinds.count <= 1 else { return false }
        if kinds == kindsElsewhere || most({ $0.key.looksLikeData }) { return true }
        if most({ $0.shape.repeatsItsKey($0.key) }), fields.count >= 2 { return true }
        if kinds == [.string], key.lowercased().hasSuffix("dependencies") || most(\.shape.holdsVersionRange) {
            return true
        }
        guard !holdsUnlikeRecords else { return false }
        if count >= 3, fields.count >= 12, density < 0.2 || density < 0.5 && kinds == [.object] && fieldsAreAlike {
            return true
        }
        if fields.count >= 12, Set(fields.map { $0.shape.object.map(ObjectIdentifier.init) }).count == 1,
            kinds == [.object]
        {
            return true
        }
        // Keys that every one of several objects has are a schema.
        guard count < 3 || density < 0.5 else { return false }
        return kinds == [.object] ? fields.count >= 5 && fieldsAreAlike : fields.count >= (kinds == [.array] ? 12 : 40)
    }

    /// Whether the objects under the keys mostly share their own keys, or are all keyed by data in turn.
    private var fieldsAreAlike: Bool {
        let sharing = innerKeyCounts
        return sharing.values.filter { $0 * 2 > fieldCount }.reduce(0, +) * 2 >= sharing.values.reduce(0, +)
            || fieldCount >= 20
    }

    /// Whether one of a few dozen keys holds a wide record that has little in common with the other values.
    private var holdsUnlikeRecords: Bool {
        guard fieldCount < 50 else { return false }
        let sharing = innerKeyCounts
        return fields.compactMap(\.shape.object).contains { record in
            record.fieldCount >= 10 && Set(record.fields.flatMap(\.shape.tally.broadKinds)).count > 1
                && record.fields.count { sharing[$0.key, default: 0] * 4 <= fieldCount } * 4 > record.fieldCount * 3
        }
    }

    /// How many of the objects under the keys have each key of their own.
    private var innerKeyCounts: [String: Int] {
        Dictionary(fields.flatMap { $0.shape.object?.fields.map { ($0.key, 1) } ?? [] }, uniquingKeysWith: +)
    }
}

extension Shape {
    /// As in `"git": {"name": "git"}`.
    fileprivate func repeatsItsKey(_ key: String) -> Bool {
        ["id", "name", "key", "code"].contains { object?.field($0)?.tally.sample == "\"\(key)\"" }
    }

    /// As in `^1.2` or `>=3`.
    fileprivate var holdsVersionRange: Bool {
        let text = tally.sample?.utf8.dropFirst()
        let version = text?.drop(while: "^~>= ".utf8.contains)
        return version?.startIndex != text?.startIndex && 0x30...0x39 ~= version?.first ?? 0
    }
}

extension String {
    /// Numbers, dates, UUIDs, paths and media types, but not `md5` or `sha256`.
    fileprivate var looksLikeData: Bool {
        let digits = utf8.count { 0x30...0x39 ~= $0 }
        return digits * 2 > utf8.count || digits >= 6 && digits * 3 >= utf8.count
            || utf8.contains(0x2F) && !utf8.contains(0x20)
    }
}
