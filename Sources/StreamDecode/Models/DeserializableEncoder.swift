/// Writes a `Deserializable` model so that `deserialize`, which fills in what is absent, reads it back.
final class DeserializableEncoder<Model: Encodable>: EncodableEncoder<Model> {
    override func write(_ model: Model, to session: EncodingSession) throws {
        try session.writeModel(of: reference) { try encode(model, to: $0) }
    }

    override func encode(_ model: Model, to slot: Slot) throws {
        let gaps: TypeCache.Reference<Gaps> = Gaps.cache.entry(for: type(of: model)) { Gaps(of: model) }
        if let name = gaps.with(\.unwrittenClass) {
            throw slot.refusal(
                "\(name) adds properties, and nothing writes them. Make it and its superclass @Mappable, or give it its own encode(to:)."
            )
        }
        try model.encode(to: slot)
        guard !gaps.with(\.defaultedKeys.isEmpty), let written = KeyCapture(model) else { return }
        var container = slot.container(keyedBy: DynamicKey.self)
        for key in gaps.object.defaultedKeys where written.values[key] == nil && !written.nullKeys.contains(key) {
            try container.encodeNil(forKey: DynamicKey(key))
        }
    }
}

/// What the `encode(to:)` that Swift makes for a type leaves out.
private final class Gaps: TypeCache.Entry {
    static let cache: TypeCache = TypeCache()

    /// A subclass that adds stored properties and inherits `encode(to:)`.
    let unwrittenClass: String?
    /// The keys of the optionals that have a default other than nil. Their nil must be written as null.
    let defaultedKeys: [String]

    init(of instance: Any) {
        func fresh(_ type: Any.Type?) -> (any Encodable)? { (type as? any (DeclaresDefaults & Encodable).Type)?.init() }
        let unwritten = Reflection.mirrors(of: instance).first { mirror in
            let (added, superclass) = (Reflection.propertyNames(in: mirror), mirror.superclassMirror?.subjectType)
            guard superclass is any Encodable.Type, !added.isEmpty, let own = KeyCapture(fresh(mirror.subjectType))
            else {
                return false
            }
            // An optional that is nil shows no key, but an `encode(to:)` of its own asks for a container of its own.
            return own.keyTypes == KeyCapture(fresh(superclass))?.keyTypes ?? Array(own.keyTypes.prefix(1))
                && !added.contains(where: own.values.keys.contains)
        }
        self.unwrittenClass = unwritten.map { "\($0.subjectType)" }

        let blank = fresh(type(of: instance))
        let optionals = Reflection.mirrors(of: blank ?? ()).flatMap(\.children).map { Mirror(reflecting: $0.value) }
            .filter { $0.displayStyle == .optional }.flatMap(\.children).map { type(of: $0.value) }
        self.defaultedKeys = (KeyCapture(blank)?.values ?? [:])
            .filter { _, value in optionals.contains { $0 == type(of: value) } }.keys.sorted()
    }
}

extension KeyCapture {
    /// Nil if the model throws.
    fileprivate convenience init?(_ model: (any Encodable)?) {
        self.init()
        guard (try? model?.encode(to: self)) != nil else { return nil }
    }
}
