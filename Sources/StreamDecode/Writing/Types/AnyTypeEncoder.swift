/// What is known about a type that is written, without naming it.
class AnyTypeEncoder: TypeCache.Entry {
    /// Whether it is read as a model, and not as a collection or one of the library's wrappers.
    final let isModel: Bool
    final let isMapped: Bool
    final let isReversible: Bool
    final let isLenient: Bool
    final let ownRules: OwnRules?
    final let hasKeyRules: Bool

    init(_ type: Any.Type, isLenient: Bool) {
        func rules(of type: (some CustomizesDecoding).Type) -> OwnRules? {
            TypeDecoders.shared.decoder(for: type).ownRules
        }
        self.isModel = !(type is any HasTypeDecoder.Type)
        self.isMapped = type is any Mappable.Type
        self.isReversible = type is any ReversibleMappable.Type
        self.isLenient = isLenient
        self.ownRules = (type as? any CustomizesDecoding.Type).flatMap { rules(of: $0) }
        self.hasKeyRules = ownRules.map { !$0.keyRules.isEmpty || !$0.scopedKeyRules.isEmpty } ?? false
    }

    final func followsKeyRules(in session: EncodingSession) -> Bool { isReversible || !session.rules.isFoundations }

    /// Runs the model's own code, with its keys spelled as they will be read.
    @inline(__always)
    final func withKeyRules(in session: EncodingSession, _ body: () throws -> Void) rethrows {
        if session.isDirect, !hasKeyRules { try body() } else { try changingKeyRules(in: session, body) }
    }

    @inline(never)
    private func changingKeyRules(in session: EncodingSession, _ body: () throws -> Void) rethrows {
        let (wasDirect, hadScopedRules) = (session.isDirect, session.hasScopedRules)
        defer { (session.isDirect, session.hasScopedRules) = (wasDirect, hadScopedRules) }
        let renames = hasKeyRules && followsKeyRules(in: session)
        if renames, ownRules?.scopedKeyRules.isEmpty == false { session.hasScopedRules = true }
        session.isDirect = !renames && !session.hasScopedRules && session.rules.keepsKeys && session.relay == nil
        try body()
    }
}
