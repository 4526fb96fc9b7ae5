// For an object that a model is being made from.
extension Node {
    /// Whether an absent optional of this object could be anything but nil.
    @inline(__always)
    var mayDeclareDefaults: Bool {
        leniency.contains(.fillsMissing) && model?.with { $0.declaresDefaults != nil } == true
    }

    /// The default that the model declares for a property, if the rules allow one.
    func declaredDefault<Value>(for key: any CodingKey, isOptional: Bool) -> Value? {
        guard let memo = defaultsMemo else { return nil }
        let question = DefaultsMemo.Question(
            keyType: ObjectIdentifier(type(of: key)), valueType: ObjectIdentifier(Value.self), isOptional: isOptional)
        switch memo.answer(to: question, about: key.stringValue, instanceNumber: { instance(from: memo)?.number }) {
        case .undeclared: return nil
        case .declared(let box): return box.value(as: Value.self)
        case nil:
            guard let instance = instance(from: memo) else { return nil }
            let declared: Value? =
                instance.defaults.serves(type(of: key))
                ? instance.defaults.value(for: key, isOptional: isOptional) : nil
            memo.learn(declared, from: instance, for: question, about: key.stringValue)
            return declared
        }
    }

    /// The same, if an earlier record has shown it. This needs no generic code.
    func knownDefault(for key: String, of keyType: Any.Type, valueType: Any.Type, isOptional: Bool)
        -> DefaultsMemo.Answer?
    {
        guard let memo = defaultsMemo else { return nil }
        let question = DefaultsMemo.Question(
            keyType: ObjectIdentifier(keyType), valueType: ObjectIdentifier(valueType), isOptional: isOptional)
        @inline(__always) func instanceNumber() -> Int? {
            guard let running = runningIndex else { return nil }
            if session.runningModels[running].instance == nil {
                let instance = memo.freshInstance()
                session.runningModels[running].instance = instance
            }
            return session.runningModels[running].instance?.number
        }
        return memo.answer(to: question, about: key, instanceNumber: instanceNumber)
    }

    private var defaultsMemo: DefaultsMemo? {
        @inline(__always) get {
            guard leniency.contains(.fillsMissing), !facts.contains(.hidesDeclaredDefaults),
                let model = model?.with(\.declaresDefaults)
            else { return nil }
            if session.latestMemo?.model != model { session.useMemo(of: model) }
            return session.latestMemo
        }
    }

    /// Where the model is among those that are running. It is not, for a decoder that was stored.
    private var runningIndex: Int? {
        @inline(__always) get {
            let last = session.runningModels.count - 1
            guard last >= 0, session.runningModels[last].byteOffset == byteOffset else { return nil }
            return session.runningModels[last].decoder == model?.with(ObjectIdentifier.init) ? last : nil
        }
    }

    /// One instance serves a whole record. A decoder that was stored gets one of its own each time.
    @inline(never)
    private func instance(from memo: DefaultsMemo) -> DefaultsMemo.Instance? {
        guard let running = runningIndex else { return memo.freshInstance() }
        let instance = session.runningModels[running].instance ?? memo.freshInstance()
        session.runningModels[running].instance = instance
        return instance
    }
}
