/// Refuses a subclass that adds stored properties and inherits `encode(to:)`, since Swift makes no code to write them.
final class DeserializableClassEncoder<Model: Encodable>: EncodableEncoder<Model> {
    override func write(_ model: Model, to session: EncodingSession) throws {
        try check(model, in: session)
        try super.write(model, to: session)
    }

    override func write(_ model: Model, into slot: Slot) throws {
        try check(model, in: slot.session)
        try super.write(model, into: slot)
    }

    override func write(root model: Model, to session: EncodingSession) throws {
        try check(model, in: session)
        try super.write(root: model, to: session)
    }

    private func check(_ model: Model, in session: EncodingSession) throws {
        let found: TypeCache.Reference<UnwrittenClass> = UnwrittenClass.cache.entry(for: type(of: model)) {
            UnwrittenClass(of: model)
        }
        guard let name = found.with(\.name) else { return }
        throw session.refusal(
            "\(name) adds properties, and nothing writes them. Make it and its superclass @Mappable, or give it its own encode(to:).",
            of: model)
    }
}

private final class UnwrittenClass: TypeCache.Entry {
    static let cache: TypeCache = TypeCache()

    /// Nil if the instance has no such class.
    let name: String?

    init(of instance: Any) {
        func capture(_ type: Any.Type?) -> KeyCapture? {
            guard let type = type as? any (DeclaresDefaults & Encodable).Type else { return nil }
            let capture = KeyCapture()
            return (try? type.init().encode(to: capture)).map { capture }
        }
        let unwritten = Reflection.mirrors(of: instance).first { mirror in
            let (added, superclass) = (Reflection.propertyNames(in: mirror), mirror.superclassMirror?.subjectType)
            guard superclass is any Encodable.Type, !added.isEmpty, let own = capture(mirror.subjectType) else {
                return false
            }
            // An optional that is nil shows no key, but an `encode(to:)` of its own asks for a container of its own.
            return own.keyTypes == capture(superclass)?.keyTypes ?? Array(own.keyTypes.prefix(1))
                && !added.contains(where: own.values.keys.contains)
        }
        self.name = unwritten.map { "\($0.subjectType)" }
    }
}
