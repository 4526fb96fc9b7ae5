/// What a type does with the keys of the object that it is read from, as far as its declaration says.
final class KeyUse: TypeCache.Entry {
    private static let cache: TypeCache = TypeCache()

    /// Whether it, or a value that shares its object, may take the keys that nothing else reads.
    let takesRest: Bool
    /// The keys that it and the models flattened into it always read, without those of any enum.
    let keys: Set<String>
    /// Whether those are all, in any object, and no model among them takes the rest or renames keys.
    let isFixed: Bool

    private init(_ decoder: AnyTypeDecoder, inside owners: [AnyTypeDecoder]) {
        let (outline, inner) = (decoder.outline, owners + [decoder])
        func decoders(of types: [any Decodable.Type]) -> [AnyTypeDecoder] {
            types.map { TypeDecoders.shared.decoder(forAny: $0).unwrapped }.filter { part in
                !inner.contains { $0 === part }
            }
        }
        let (parts, payloads) = (decoders(of: outline.flattened), decoders(of: outline.cases.compactMap(\.payload)))
        let models = parts.filter { !$0.isDictionary }.map { Self.of($0, inside: inner).object }
        self.takesRest =
            decoder.isDictionary || parts.contains(where: \.isDictionary) || models.contains(where: \.takesRest)
            || payloads.contains { $0.readsAnyValue || Self.of($0, inside: inner).object.takesRest }
        self.keys = models.reduce(outline.choice == nil ? Set(outline.keys) : []) { $0.union($1.keys) }
        self.isFixed =
            decoder.listsAllReads && outline.choice == nil && decoder.ownRules?.hasKeyRules != true
            && models.allSatisfy { $0.isFixed && !$0.takesRest }
    }

    /// - Parameter owners: The types that this one is flattened into.
    static func of(_ decoder: AnyTypeDecoder, inside owners: [AnyTypeDecoder] = []) -> TypeCache.Reference<KeyUse> {
        cache.entry(for: type(of: decoder)) { KeyUse(decoder.unwrapped, inside: owners) }
    }
}
