/// The declared defaults of the model that is being made from one object.
struct ModelDefaults {
    private let object: Node
    private let memo: DefaultsMemo

    /// Nil unless the model declares defaults, and the rules allow them here.
    @inline(__always)
    init?(_ object: Node) {
        guard Self.exist(for: object), !object.facts.contains(.hidesDeclaredDefaults),
            let model = object.model?.with(\.declaresDefaults)
        else { return nil }
        (self.object, self.memo) = (object, object.session.memo(of: model))
    }

    /// Whether an absent optional of the object could be anything but nil.
    static func exist(for object: Node) -> Bool {
        object.leniency.contains(.fillsMissing) && object.model?.with { $0.declaresDefaults != nil } == true
    }

    func value<Value>(for key: any CodingKey, isOptional: Bool) -> Value? {
        let question = DefaultsMemo.Question(keyType: type(of: key), valueType: Value.self, isOptional: isOptional)
        switch knownAnswer(to: question, about: key.stringValue) {
        case .undeclared, .declaredNil: return nil
        case .declared(let box): return box.value(as: Value.self)
        case nil:
            guard let instance = instance() else { return nil }
            let defaults = instance.defaults
            let declared: Value?? =
                defaults.serves(type(of: key)) ? defaults.value(for: key, isOptional: isOptional) : .none
            memo.learn(declared, from: instance, for: question, about: key.stringValue)
            return declared ?? nil
        }
    }

    /// The same, if an earlier record has shown it. This needs neither reflection nor generic code.
    @inline(__always)
    func knownAnswer(to question: DefaultsMemo.Question, about key: String) -> DefaultsMemo.Answer? {
        memo.answer(to: question, about: key) { instance() }
    }

    /// One instance serves a whole record. A decoder that a model has stored gets one of its own each time.
    @inline(__always)
    private func instance() -> DefaultsMemo.Instance? {
        let (session, last) = (object.session, object.session.runningModels.count - 1)
        guard last >= 0, session.runningModels[last].byteOffset == object.byteOffset,
            session.runningModels[last].decoder == object.model?.with(ObjectIdentifier.init)
        else { return memo.freshInstance() }
        if let instance = session.runningModels[last].instance { return instance }
        let instance = memo.freshInstance()
        session.runningModels[last].instance = instance
        return instance
    }
}
