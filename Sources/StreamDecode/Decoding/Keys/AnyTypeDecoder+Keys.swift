extension AnyTypeDecoder {
    /// Whether an object has none of this model's keys, so that an optional of it is nil.
    ///
    /// The model is run only until it finds a key. No member is read, so doing that at each level of a model stays linear.
    final func findsNoKey(in object: Node) throws -> Bool {
        try object.checkStack()
        // Running it is slow, so the keys that it has asked for before are tried first.
        let (session, known) = (object.session, object.session.firstKeys[ObjectIdentifier(self)] ?? [])
        guard try !known.contains(where: Members(object.removing([.isWatched, .isUnfinished])).contains) else {
            return false
        }
        let watch = KeyWatch(startingOn: object, stopsModel: true)
        defer { watch.end() }
        let isWhole =
            try session.quietly { try run(on: object.allowing(.defaults, furtherIn: true).adding(.isWatched)) } != nil
        if watch.askedKeys.count > known.count { session.firstKeys[ObjectIdentifier(self)] = Array(watch.askedKeys) }
        guard !isWhole, !watch.hasFoundKey else { return watch.isForeign }
        guard watch.isForeign else { return try object.isEmptyContainer() }
        // It has stopped at a value that has no default, such as a URL, and so has not asked for its other keys.
        return try !watch.openings.contains { try $0.members.hasKey(declaredBy: $0.keyType) }
    }
}

extension Members {
    /// - Parameter keyType: Nil for the keys that the nearest model declares with `@Mappable`.
    fileprivate func hasKey(declaredBy keyType: KeyType?) throws -> Bool {
        if let keyType { return keyType.appliesRules && keys { $0 }.contains(where: keyType.hasKey) }
        let outline = object.modelDecoder?.outline ?? _Outline()
        return try outline.keys.contains(where: contains)
            || outline.flattened.contains { try !object.context.decoders.decoder(forAny: $0).findsNoKey(in: object) }
    }
}
