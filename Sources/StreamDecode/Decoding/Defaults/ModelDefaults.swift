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

    /// Like `value`, if an earlier record has shown it. This needs neither reflection nor generic code.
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

/// What has been learned about the defaults of one model, so that most records need no reflection.
final class DefaultsMemo {
    /// How a key is asked for.
    struct Question: Equatable {
        let keyType: Any.Type
        let valueType: Any.Type
        let isOptional: Bool

        static func == (left: Question, right: Question) -> Bool {
            left.keyType == right.keyType && left.valueType == right.valueType && left.isOptional == right.isOptional
        }
    }

    /// The defaults of one record's fresh instance. Instances with equal defaults share a number, so an answer can be
    /// reused.
    struct Instance {
        let defaults: DeclaredDefaults
        let number: Int
    }

    enum Answer {
        /// The model has no default for it. That needs no instance again.
        case undeclared
        case declaredNil
        case declared(AnyBox)
    }

    private struct Entry {
        let question: Question
        let answer: Answer
        /// The instance that the answer is from.
        let instanceNumber: Int
    }

    /// A model may ask for keys that come from the data.
    private static var maxEntries: Int { 512 }

    let model: any DeclaresDefaults.Type
    @exclusivity(unchecked) private var latest: Instance?
    /// Whether the last two instances were the same, and so a value is worth keeping.
    @exclusivity(unchecked) private var isSteady: Bool = false
    @exclusivity(unchecked) private var entries: KeyMap<Entry> = KeyMap()

    init(_ model: any DeclaresDefaults.Type) {
        self.model = model
    }

    func freshInstance() -> Instance? {
        let changed = DeclaredDefaults.fresh(of: model, unlessSameAs: latest?.defaults)
        isSteady = changed == nil
        if let changed { latest = Instance(defaults: changed, number: (latest?.number ?? 0) + 1) }
        return latest
    }

    /// - Parameter instance: The record's, which is made only if the answer depends on it.
    @inline(__always)
    func answer(to question: Question, about key: String, instance: () -> Instance?) -> Answer? {
        guard let entry = key.withBytes({ entries[SearchKey($0)] }),
            entry.question == question
        else { return nil }
        if case .undeclared = entry.answer { return .undeclared }
        return instance()?.number == entry.instanceNumber ? entry.answer : nil
    }

    func learn<Value>(_ value: Value??, from instance: Instance, for question: Question, about key: String) {
        let isNil = if case .some(nil) = value { true } else { false }
        guard value == nil || isNil || isSteady, entries.count < Self.maxEntries else { return }
        let answer = value.map { $0.map { Answer.declared(.holding($0)) } ?? .declaredNil } ?? .undeclared
        let entry = Entry(question: question, answer: answer, instanceNumber: instance.number)
        key.withBytes { entries.set(entry, for: SearchKey($0)) }
    }
}
