/// What has been learned about the defaults of one model, so that most records need no reflection.
final class DefaultsMemo {
    /// One property, as it is asked for.
    struct Question: Equatable {
        fileprivate let hash: Int
        let keyType: ObjectIdentifier
        let valueType: ObjectIdentifier
        let isOptional: Bool
        let key: String

        @inline(__always)
        init(key: String, of keyType: Any.Type, valueType: Any.Type, isOptional: Bool) {
            self.hash = KeyEnds(short: key)?.hash ?? key.utf8.count
            self.keyType = ObjectIdentifier(keyType)
            self.valueType = ObjectIdentifier(valueType)
            self.isOptional = isOptional
            self.key = key
        }
    }

    enum Answer {
        /// The model has no default for it, or has nil. That needs no instance again.
        case undeclared
        /// It holds for as long as these are the defaults of a fresh instance.
        case declared(AnyBox, in: DeclaredDefaults)
    }

    let model: any DeclaresDefaults.Type
    @exclusivity(unchecked) private var latest: DeclaredDefaults?
    /// Whether the last two instances were the same, and so a value is worth keeping.
    @exclusivity(unchecked) private var isSteady: Bool = false
    @exclusivity(unchecked) private var hashes: GrowingBuffer<Int> = GrowingBuffer(capacity: 8)
    @exclusivity(unchecked) private var entries: [(question: Question, answer: Answer)] = []

    init(_ model: any DeclaresDefaults.Type) {
        self.model = model
    }

    /// Those of a fresh instance.
    func freshDefaults() -> DeclaredDefaults? {
        let fresh = DeclaredDefaults.fresh(of: model, after: latest)
        isSteady = fresh === latest
        latest = fresh
        return fresh
    }

    @inline(__always)
    func answer(to question: Question) -> Answer? {
        position(of: question).map { entries[$0].answer }
    }

    func learn<Value>(_ value: Value?, in defaults: DeclaredDefaults?, for question: Question) {
        guard value == nil || isSteady else { return }
        let answer = value.flatMap { value in defaults.map { Answer.declared(.holding(value), in: $0) } } ?? .undeclared
        if let position = position(of: question) {
            entries[position].answer = answer
        } else if entries.count < 512 {
            // A model may ask for keys that come from the data, so there is a bound.
            entries.append((question, answer))
            hashes.append(question.hash)
        }
    }

    @inline(__always)
    private func position(of question: Question) -> Int? {
        (0..<hashes.count).first { hashes[$0] == question.hash && entries[$0].question == question }
    }
}
