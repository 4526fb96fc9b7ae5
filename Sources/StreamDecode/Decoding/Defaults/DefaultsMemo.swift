/// What has been learned about the defaults of one model, so that most records need no reflection.
final class DefaultsMemo {
    /// One property, as it is asked for.
    struct Question: Equatable, BitwiseCopyable {
        fileprivate let key: KeyEnds
        fileprivate let keyType: ObjectIdentifier
        fileprivate let valueType: ObjectIdentifier
        fileprivate let isOptional: Bool
    }

    /// The defaults of one record's instance. Those with the same number are the same.
    struct Instance {
        let defaults: DeclaredDefaults
        let number: Int
    }

    enum Answer {
        /// The model has no default for it, or has nil. That needs no instance again.
        case undeclared
        case declared(AnyBox)
    }

    private struct Entry: BitwiseCopyable {
        let question: Question
        /// The instance that its value is from, or nil if it has none.
        var instanceNumber: Int?
    }

    /// A model may ask for keys that come from the data.
    private static var maxEntries: Int { 512 }
    private static var unnumbered: Int { .min }

    let model: any DeclaresDefaults.Type
    @exclusivity(unchecked) private var latest: DeclaredDefaults?
    @exclusivity(unchecked) private var latestNumber: Int = 0
    /// Whether the last two instances were the same, and so a value is worth keeping.
    @exclusivity(unchecked) private var isSteady: Bool = false
    @exclusivity(unchecked) private var entries: GrowingBuffer<Entry> = GrowingBuffer(capacity: 8)
    @exclusivity(unchecked) private var values: [AnyBox?] = []
    private var longKeys: [String: Int] = [:]

    init(_ model: any DeclaresDefaults.Type) {
        self.model = model
    }

    func freshInstance() -> Instance? {
        let changed = DeclaredDefaults.fresh(of: model, unlessSameAs: latest)
        isSteady = changed == nil
        if let changed { (latest, latestNumber) = (changed, latestNumber + 1) }
        return latest.map { Instance(defaults: $0, number: latestNumber) }
    }

    @inline(__always)
    func question(key: String, of keyType: Any.Type, valueType: Any.Type, isOptional: Bool) -> Question {
        Question(
            key: KeyEnds(short: key) ?? standIn(for: key),
            keyType: ObjectIdentifier(keyType), valueType: ObjectIdentifier(valueType), isOptional: isOptional)
    }

    /// - Parameter instanceNumber: That of the record's instance, which is made only if the answer depends on it.
    @inline(__always)
    func answer(to question: Question, instanceNumber: () -> Int?) -> Answer? {
        guard let position = position(of: question) else { return nil }
        guard let number = entries[position].instanceNumber else { return .undeclared }
        return number == instanceNumber() ? values[position].map(Answer.declared) : nil
    }

    func learn<Value>(_ value: Value?, from instance: Instance, for question: Question) {
        guard value == nil || isSteady, question.key.count != Self.unnumbered else { return }
        if position(of: question) == nil, entries.count < Self.maxEntries {
            entries.append(Entry(question: question))
            values.append(nil)
        }
        guard let position = position(of: question) else { return }
        entries[position].instanceNumber = value == nil ? nil : instance.number
        values[position] = value.map(AnyBox.holding)
    }

    @inline(__always)
    private func position(of question: Question) -> Int? {
        entries.elements.firstIndex { $0.question.key.head == question.key.head && $0.question == question }
    }

    /// For a key that is not short: a negative length that no other has, or `unnumbered` once there are too many.
    @inline(never)
    private func standIn(for key: String) -> KeyEnds {
        if longKeys[key] == nil, longKeys.count < Self.maxEntries { longKeys[key] = -1 - longKeys.count }
        return KeyEnds(count: longKeys[key] ?? Self.unnumbered)
    }
}
