/// Learns which keys of one object a model asks for. Only the rules that need to know set one.
final class KeyWatch {
    private struct Stop: Error {}

    let object: Node
    private(set) var wasOpened: Bool = false
    private(set) var askedKeys: Set<String> = []
    /// Whether the model found one of its keys, by asking or in a list of them.
    private var hasFoundKey: Bool = false

    /// Whether the model is stopped at its first key, before it reads the value.
    private let stopsModel: Bool

    /// Watches `object` until `end()`. The model must get it with `PlaceFacts.isWatched`.
    init(startingOn object: Node, stopsModel: Bool = false) {
        (self.object, self.stopsModel) = (object, stopsModel)
        object.session.keyWatches.append(self)
    }

    /// Whether the model has asked for keys, and the object has none of them.
    var isForeign: Bool { wasOpened && !hasFoundKey }

    func end() {
        object.session.keyWatches.removeLast()
    }

    func note(asked key: String, isFound: Bool) throws {
        askedKeys.insert(key)
        hasFoundKey = hasFoundKey || isFound
        if isFound, stopsModel { throw Stop() }
    }

    func noteListing(isEmpty: Bool) {
        hasFoundKey = hasFoundKey || !isEmpty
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
        return try object.session.attempt(ifSome: {
            do {
                let value = try read(object.adding(.isWatched))
                return watch.isForeign ? nil : value
            } catch  where watch.isForeign && object.session.isRepairable(error) {
                return nil
            }
        })
    }

    /// Runs `read` only until it finds a key, and returns nil if it fails before that.
    ///
    /// No member is read, so doing that at each level of a model stays linear.
    static func untilFirstKey<Value>(in object: Node, by read: (Node) throws -> Value) throws -> KeyWatch? {
        let watch = KeyWatch(startingOn: object, stopsModel: true)
        defer { watch.end() }
        let isWhole = try object.session.quietly { try read(object.adding(.isWatched)) } != nil
        return isWhole || watch.hasFoundKey ? watch : nil
    }
}
