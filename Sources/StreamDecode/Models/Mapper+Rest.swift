// Gives a dictionary that shares a model's object only the keys that the model does not read.
extension Mapper {
    /// The members of the model's object but for those with the given keys, as a dictionary or ``OrderedEntries``.
    ///
    /// To write them back, call `map.write(rest, to: "")`.
    public func rest<Value: Decodable>(besides keys: String...) throws -> Value {
        try node.expect(.object)
        return try TakenKeys(from: node, adding: writtenKeys(for: keys)).holding(in: node.session) { try from("") }
    }

    /// Runs the read of a property that a `@Mappable` model has at the path `""`.
    @inline(__always)
    func flattening<Value>(_ type: (some Decodable).Type, _ read: () throws -> Value) throws -> Value {
        guard node.context.decoders.with(type, { KeyUse.of($0) }).with(\.takesRest), node.kind == .object else {
            return try read()
        }
        return try takenKeys(from: node.context.decoders.decoder(for: type)).holding(in: node.session, read)
    }

    /// Runs the read of a payload that has its enum's own value.
    ///
    /// - Parameters:
    ///   - tag: The key of the enum's tag.
    ///   - keepsTag: Whether the payload gets the tag too, as it needs to if nothing else says its case.
    func sharing<Value: Decodable>(tag: String?, keepsTag: Bool, _ read: () throws -> Value) throws -> Value {
        let decoder = node.context.decoders.decoder(for: Value.self).unwrapped
        let mayReadAll = !decoder.listsAllReads || KeyUse.of(decoder).with(\.takesRest)
        guard mayReadAll, node.kind == .object else { return try read() }
        var taken = try TakenKeys(from: node, adding: [])
        let tag = try writtenKeys(for: tag.map { [$0] } ?? [])
        taken.bindsWholeValues = decoder.readsAnyValue
        if keepsTag || decoder.readsAnyValue { taken.keys.subtract(tag) } else { taken.keys.formUnion(tag) }
        return try taken.holding(in: node.session, read)
    }

    @inline(never)
    private func takenKeys(from part: AnyTypeDecoder) throws -> TakenKeys {
        guard let model = node.modelDecoder, !node.session.isListingKeys else {
            var taken = try TakenKeys(from: node, adding: [])
            taken.isAll = node.session.isListingKeys
            return taken
        }
        let use = KeyUse.of(model).object
        if use.isFixed, !node.facts.contains(.renamesKeys) { return try TakenKeys(from: node, adding: use.keys) }
        var keys: Set<String> = []
        let hasOtherRest = try Mapper(node.unobserved).addKeys(readBy: model, to: &keys)
        var taken = try TakenKeys(from: node, adding: keys)
        taken.isAll = hasOtherRest && part.unwrapped.isDictionary
        return taken
    }

    /// Adds the keys that this mapper's model reads. Returns whether a model or a payload inside it takes the rest.
    private func addKeys(readBy model: AnyTypeDecoder, to keys: inout Set<String>) throws -> Bool {
        try node.checkStack()
        let outline = model.outline
        if !model.listsAllReads {
            keys.formUnion(try listingKeys { try KeyWatch(on: node, rehearsing: model, at: node).foundKeys })
        }
        let chosen = try listingKeys { try outline.chosenCase(in: self) }
        let caseKeys = (chosen?.values.flatMap(\.keys) ?? []) + (outline.choice == .key ? chosen?.names ?? [] : [])
        keys.formUnion(try writtenKeys(for: outline.keys + caseKeys))

        var hasRest = false
        for type in outline.flattened + [chosen?.payload].compactMap(\.self) {
            let part = node.context.decoders.decoder(forAny: type).unwrapped
            if part.isDictionary || part.readsAnyValue {
                hasRest = hasRest || chosen != nil
            } else if try Mapper(part.entering(node)).addKeys(readBy: part, to: &keys) || hasDictionary(part) {
                hasRest = true
            }
        }
        return hasRest
    }

    private func hasDictionary(_ model: AnyTypeDecoder) -> Bool {
        model.outline.flattened.contains { node.context.decoders.decoder(forAny: $0).unwrapped.isDictionary }
    }

    private func listingKeys<Value>(_ body: () throws -> Value) rethrows -> Value {
        let (session, wasListing, wasProvisional) = (
            node.session, node.session.isListingKeys, node.session.isProvisional
        )
        (session.isListingKeys, session.isProvisional) = (true, true)
        defer { (session.isListingKeys, session.isProvisional) = (wasListing, wasProvisional) }
        return try body()
    }

    /// How the object spells the keys that a model asks for.
    private func writtenKeys(for keys: [String]) throws -> Set<String> {
        guard !node.facts.isDisjoint(with: [.renamesKeys, .hasOwnKeyRules]) else { return Set(keys) }
        return Set(try keys.compactMap { try members.value(for: $0)?.keyToken.repairedString })
    }
}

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
