extension Shape {
    /// Folds each object whose keys look like data rather than field names, from the root down.
    func foldDataKeys() {
        if hasDataKeys { foldFields() }
        for child in children { child.shape.foldDataKeys() }
    }

    /// A guess. Either answer gives models that decode the file.
    private var hasDataKeys: Bool {
        guard !fields.isEmpty else { return false }
        let kinds = Set(fields.flatMap(\.shape.kinds).map { $0 == .integer ? .fraction : $0 })
        let objects = self[.object]
        // The share of the keys that an object has, on average.
        let density = Double(fields.reduce(0) { $0 + $1.shape.presence }) / Double(objects * fields.count)
        if fields.count >= 50, density < 0.05 { return true }
        guard kinds.count <= 1 else { return false }
        if fields.count >= 2, fields.allSatisfy({ Self.looksLikeData($0.key) }) { return true }
        if objects >= 3, fields.count >= 12, density < 0.2 { return true }
        // Keys that every one of several objects has are a schema.
        guard objects < 3 || density < 0.5 else { return false }
        return kinds == [.object] ? fields.count >= 5 && fieldsAreAlike : fields.count >= (kinds == [.array] ? 12 : 40)
    }

    /// Numbers, dates, UUIDs and the like.
    private static func looksLikeData(_ key: String) -> Bool {
        key.utf8.count { 0x30...0x39 ~= $0 } * 3 >= key.utf8.count && !key.isEmpty
    }

    /// Whether the objects under the keys mostly share their own keys, or are all keyed by data in turn.
    private var fieldsAreAlike: Bool {
        let keys = fields.flatMap { $0.shape.fields.map(\.key) }
        let sharing = Dictionary(keys.map { ($0, 1) }, uniquingKeysWith: +)
        return keys.count { sharing[$0, default: 0] * 2 > fields.count } * 2 >= keys.count || fields.count >= 20
    }
}
