/// Learns which keys of one object a model asks for. Only the rules that need to know set one.
final class KeyWatch {
    private struct Stop: Error {}

    let object: Node
    /// The model into which the watched one is flattened.
    let owner: AnyTypeDecoder?
    /// How models have opened the object: by a keyed container with its key type, or by a `Mapper`.
    var openings: [(members: Members, keyType: KeyType?)] = []
    private(set) var askedKeys: Set<String> = []
    /// Whether the model found one of its keys, by asking or in a list of them.
    private(set) var hasFoundKey: Bool = false
    /// The keys of the members that it has asked for, as the object has them.
    private(set) var foundKeys: Set<String> = []
    private var hasReadAll: Bool = false

    /// Whether the model is stopped at its first key, before it reads the value.
    private let stopsModel: Bool

    /// Watches `object` until `end()`. The model must get it with `PlaceFacts.isWatched`.
    init(startingOn object: Node, stopsModel: Bool = false) {
        (self.object, self.stopsModel) = (object, stopsModel)
        self.owner = object.context.sharedObject.flatMap { $0.index == object.index ? $0.owner?.object : nil }
        object.session.keyWatches.append(self)
    }

    /// Watches `object` while a model is made once more and thrown away.
    ///
    /// - Parameter value: That of the model, which is the object or lies around it.
    convenience init(on object: Node, rehearsing model: AnyTypeDecoder, at value: Node) throws {
        self.init(startingOn: object)
        let wasProvisional = object.session.isProvisional
        object.session.isProvisional = true
        defer {
            object.session.isProvisional = wasProvisional
            end()
        }
        _ = try object.session.quietly { try model.run(on: value.removing(.isLive).adding(.isWatched)) }
    }

    /// Whether the model has asked for keys, and the object has none of them.
    var isForeign: Bool { (!openings.isEmpty || hasReadAll && stopsModel) && !hasFoundKey }

    func hasRead(_ key: String) -> Bool { hasReadAll || askedKeys.contains(key) }

    func end() {
        object.session.keyWatches.removeLast()
    }

    func note(asked key: String, found member: Node?) throws {
        askedKeys.insert(key)
        guard let member else { return }
        hasFoundKey = true
        if stopsModel { throw Stop() }
        foundKeys.insert(member.keyToken.repairedString)
    }

    func noteListing(isEmpty: Bool) {
        hasFoundKey = hasFoundKey || !isEmpty
    }

    static func noteReadingAll(of object: Node) throws {
        for watch in watches(on: object) {
            watch.hasReadAll = true
            guard watch.stopsModel, try !object.hasNoRest() else { continue }
            watch.hasFoundKey = true
            throw Stop()
        }
    }

    static func watches(on object: Node) -> [KeyWatch] {
        guard object.facts.contains(.isWatched) else { return [] }
        return object.session.keyWatches.reversed().prefix {
            $0.object.context === object.context && $0.object.index == object.index
        }
    }

    /// What `read` makes of an object. Nil, whatever the outcome, if it asked for keys and the object had none of them.
    static func ifAnyKeyIsFound<Value>(in object: Node, by read: (Node) throws -> Value) throws -> Value? {
        let watch = KeyWatch(startingOn: object)
        defer { watch.end() }
        return try object.session.attempt(ifSome: {
            do {
                let value = try read(object.adding(.isWatched))
                return watch.isForeign ? nil : value
            } catch  where watch.isForeign && object.session.isRepairable(error) {
                return nil
            }
        })
    }
}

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
