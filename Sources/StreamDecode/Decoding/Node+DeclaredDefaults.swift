// For an object that a model is being made from.
extension Node {
    /// Whether an absent optional of this object could be anything but nil.
    @inline(__always)
    var mayDeclareDefaults: Bool {
        mode.contains(.fillsDefaults) && model?.with { $0.declaresDefaults != nil } == true
    }

    /// The default that the model declares for a property, if the rules allow one.
    func declaredDefault<Value>(for key: any CodingKey, isOptional: Bool) -> Value? {
        guard let memo = defaultsMemo else { return nil }
        let question = DefaultsMemo.Question(
            key: key.stringValue, of: type(of: key), valueType: Value.self, isOptional: isOptional)
        switch answer(to: question, in: memo) {
        case .undeclared: return nil
        case .declared(let box, _): return box.value(as: Value.self)
        case nil:
            let defaults = recordDefaults(memo).flatMap { $0.serves(type(of: key)) ? $0 : nil }
            let declared: Value? = defaults?.value(for: question.key, isOptional: isOptional)
            memo.learn(declared, in: defaults, for: question)
            return declared
        }
    }

    /// The same, if an earlier record has shown it. This needs no generic code.
    func knownDefault(for key: String, of keyType: Any.Type, valueType: Any.Type, isOptional: Bool) -> DefaultsMemo
        .Answer?
    {
        guard let memo = defaultsMemo else { return nil }
        return answer(to: .init(key: key, of: keyType, valueType: valueType, isOptional: isOptional), in: memo)
    }

    @inline(__always)
    private func answer(to question: DefaultsMemo.Question, in memo: DefaultsMemo) -> DefaultsMemo.Answer? {
        let answer = memo.answer(to: question)
        guard case .declared(_, let defaults) = answer else { return answer }
        return defaults === recordDefaults(memo) ? answer : nil
    }

    private var defaultsMemo: DefaultsMemo? {
        @inline(__always) get {
            guard mode.contains(.fillsDefaults), !mode.contains(.hidesDeclaredDefaults),
                let model = model?.with(\.declaresDefaults)
            else { return nil }
            if session.latestMemo?.model != model { session.useMemo(of: model) }
            return session.latestMemo
        }
    }

    /// One instance serves a whole record. A decoder that was stored gets one of its own each time.
    private func recordDefaults(_ memo: DefaultsMemo) -> DeclaredDefaults? {
        let last = session.runningModels.count - 1
        guard last >= 0, session.runningModels[last].byteOffset == byteOffset,
            session.runningModels[last].plan == model?.with(ObjectIdentifier.init)
        else { return memo.freshDefaults() }
        if let defaults = session.runningModels[last].defaults { return defaults }
        let defaults = memo.freshDefaults()
        session.runningModels[last].defaults = defaults
        return defaults
    }
}
