/// Learns which keys of one object a model asks for. Only the rules that need to know set one.
final class KeyWatch {
    private let context: RunContext
    private let index: Int

    private(set) var wasOpened: Bool = false
    /// Whether the model found one of its keys, by asking or in a list of them.
    private(set) var wasUsed: Bool = false
    private(set) var askedKeys: Set<String> = []

    /// Watches `object` until `end()`. The model must get it with `PlaceFacts.isWatched`.
    init(startingOn object: Node) {
        self.context = object.context
        self.index = object.index
        object.session.keyWatches.append(self)
    }

    func end() {
        context.session.keyWatches.removeLast()
    }

    /// An index that tells the object's watches what `base` is asked, or `base` if it has none.
    static func observing(_ base: MemberIndex?, of object: Node) -> MemberIndex? {
        guard object.facts.contains(.isWatched) else { return base }
        let watches = object.session.keyWatches.reversed().prefix {
            $0.context === object.context && $0.index == object.index
        }
        for watch in watches { watch.wasOpened = true }
        return watches.isEmpty ? base : WatchedIndex(base, watches: Array(watches))
    }

    private final class WatchedIndex: MemberIndex {
        private let base: MemberIndex?
        private let watches: [KeyWatch]
        private var keyType: KeyType?

        init(_ base: MemberIndex?, watches: [KeyWatch]) {
            self.base = base
            self.watches = watches
        }

        override func position(of key: KeyProbe, in object: Node) -> Int {
            let position = Members(object, index: base).position(ofBytes: key.bytes)
            for watch in watches { watch.askedKeys.insert(String(decoding: key.bytes, as: UTF8.self)) }
            note(isUsed: position >= 0)
            return position
        }

        override func value(for key: String, in object: Node) throws -> Node? {
            let value = try base?.value(for: key, in: object)
            note(isUsed: value != nil)
            return value
        }

        override func contains(_ key: String, in object: Node) throws -> Bool {
            let isThere = try base?.contains(key, in: object) == true
            note(isUsed: isThere)
            return isThere
        }

        override func names(in object: Node) -> [String] {
            let names = Members(object, index: base).names
            note(isUsed: keyType.map { type in names.contains { type.key(named: $0) != nil } } ?? true)
            return names
        }

        override func open(with keyType: KeyType, object: Node) {
            self.keyType = keyType
            base?.open(with: keyType, object: object)
        }

        private func note(isUsed: Bool) {
            for watch in watches where isUsed { watch.wasUsed = true }
        }
    }
}

extension Node {
    /// What `read` makes of this object. Nil, whatever the outcome, if it asked for keys and the object had none of them.
    func ifAnyKeyIsUsed<Value>(by read: (Node) throws -> Value) throws -> Value? {
        let watch = KeyWatch(startingOn: self)
        defer { watch.end() }
        var isForeign: Bool { watch.wasOpened && !watch.wasUsed }
        return try session.attempt(ifSome: {
            do {
                let value = try read(adding(.isWatched))
                return isForeign ? nil : value
            } catch  where isForeign && session.isRepairable(error) {
                return nil
            }
        })
    }
}
