/// What is kept for a model while its initialiser runs. The usual model needs none.
struct RunningModel {
    let decoder: ObjectIdentifier
    let byteOffset: Int
    /// The large objects that it has opened, whose other keys are checked when it is done.
    var largeObjects: [LargeObject]?
    /// Whether it is among `Session.scopingModels`.
    var isScoping: Bool = false
    /// For a class that may leave properties unread.
    var keyWatch: KeyWatch?
    /// The instance that its declared defaults come from, made when the first is needed.
    var instance: DefaultsMemo.Instance?
    /// The value of a `StrictlyDecoded` model. From outside nothing would show that no setting reaches in there.
    var sealedNode: Node?

    /// Returns the node for the model's initialiser.
    static func begin(_ decoder: AnyTypeDecoder, at outer: Node) throws -> Node {
        let (node, session) = (decoder.entering(outer), outer.session)
        var running = RunningModel(decoder: ObjectIdentifier(decoder), byteOffset: node.byteOffset)
        if decoder.isStrict { running.sealedNode = node }
        let isWatched =
            try node.kind == .object && !session.isProvisional && decoder.mayLoseProperties(at: node)
            && decoder.unreadProperties?.mayLoseValue(in: node, of: decoder) == true
        if let rules = decoder.ownRules, !rules.scopedKeyRules.isEmpty {
            for rule in rules.scopedKeyRules { try rule.path?.validate() }
            session.scopingModels.append((rules, node.location.components.count))
            running.isScoping = true
        }
        if isWatched { running.keyWatch = KeyWatch(startingOn: node) }
        let inner = node.adding(running.isScoping ? .renamesKeys : []).adding(isWatched ? .isWatched : [])
        session.runningModels.append(running)
        return inner
    }

    @inline(never)
    static func end(in session: Session, after error: any Error) throws {
        if let node = session.runningModels.last?.sealedNode { FailureSite.note(error, at: node, by: nil, as: .bare) }
        try end(in: session)
    }

    /// Also checks the keys of the model's large objects, so that a bad key has the effect that it has in a small one.
    static func end(in session: Session) throws {
        let running = session.runningModels.removeLast()
        running.keyWatch?.end()
        if running.isScoping { session.scopingModels.removeLast() }
        guard let objects = running.largeObjects else { return }
        for object in objects.reversed() { try object.finish() }
    }
}
