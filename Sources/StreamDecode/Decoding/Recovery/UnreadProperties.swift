/// The properties that a subclass adds and that no initialiser reads, because it inherits that of its superclass.
///
/// Swift leaves no way to set them, so all that can be done is to report the values that are lost.
struct UnreadProperties {
    /// Each class that has not been seen to ask for any of its own properties.
    private var classes: [(name: String, properties: [String])]

    init(of instance: Any) {
        self.classes = Reflection.mirrors(of: instance)
            .filter { $0.superclassMirror?.subjectType is any Decodable.Type }
            .map { (String(describing: $0.subjectType), $0.children.compactMap(\.label).map(Reflection.propertyName)) }
            .filter { !$0.properties.isEmpty }
    }

    var isEmpty: Bool { classes.isEmpty }

    /// Reports the values that the model, whose initialiser has just returned, has left unread.
    static func report(of model: some Any, in session: Session) throws {
        guard let running = session.runningModels.last, let watch = running.keyWatch, watch.wasOpened else { return }
        var unread = session.unreadProperties[running.decoder] ?? UnreadProperties(of: model)
        try unread.report(in: watch.object, askedKeys: watch.askedKeys)
        session.unreadProperties[running.decoder] = unread
    }

    private mutating func report(in object: Node, askedKeys: Set<String>) throws {
        classes.removeAll { !askedKeys.isDisjoint(with: $0.properties) }
        guard !isEmpty else { return }
        let members = try Members(object.removing(.isWatched))
        for (name, properties) in classes {
            for property in properties {
                guard let value = try members.value(for: property), value.kind != .null else { continue }
                let reason =
                    "\(name) adds \(property), and nothing reads it. Give \(name) its own init(from:) or init(map:)."
                object.session.report(
                    value.repair(.defaulted, expected: name, action: "kept the initial value", reason: reason))
            }
        }
    }
}
