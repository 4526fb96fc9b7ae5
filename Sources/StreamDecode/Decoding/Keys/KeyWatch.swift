/// Learns which keys of one object a model asks for. Only the rules that need to know set one.
final class KeyWatch {
    let object: Node
    private(set) var wasOpened: Bool = false
    private(set) var askedKeys: Set<String> = []
    /// Whether the model found one of its keys, by asking or in a list of them.
    private var hasFoundKey: Bool = false

    /// Watches `object` until `end()`. The model must get it with `PlaceFacts.isWatched`.
    init(startingOn object: Node) {
        self.object = object
        object.session.keyWatches.append(self)
    }

    func end() {
        object.session.keyWatches.removeLast()
    }

    func note(asked key: String?, isFound: Bool) {
        if let key { askedKeys.insert(key) }
        hasFoundKey = hasFoundKey || isFound
    }

    /// The watches on an object that a model is opening.
    static func watches(opening object: Node) -> [KeyWatch] {
        guard object.facts.contains(.isWatched) else { return [] }
        let watches = object.session.keyWatches.reversed().prefix {
            $0.object.context === object.context && $0.object.index == object.index
        }
        for watch in watches { watch.wasOpened = true }
        return Array(watches)
    }

    /// What `read` makes of an object. Nil, whatever the outcome, if it asked for keys and the object had none of them.
    static func ifAnyKeyIsFound<Value>(in object: Node, by read: (Node) throws -> Value) throws -> Value? {
        let watch = KeyWatch(startingOn: object)
        defer { watch.end() }
        var isForeign: Bool { watch.wasOpened && !watch.hasFoundKey }
        return try object.session.attempt(ifSome: {
            do {
                let value = try read(object.adding(.isWatched))
                return isForeign ? nil : value
            } catch  where isForeign && object.session.isRepairable(error) {
                return nil
            }
        })
    }
}
