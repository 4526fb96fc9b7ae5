/// A model with key rules or a date strategy of its own, which hold wherever it is nested.
///
///     struct Cat: CustomizesDecoding {
///         static let keyRules: [KeyRule] = [.rename("cat_id", to: "id")]
///         static let dateStrategy: DateStrategy? = .secondsSince1970
///
///         let id: Int
///         let born: Date
///     }
///
/// Both are read once for the process, and the models inside this one do not inherit them.
///
/// A rule with a path starts at this type, and does reach the models inside it. A writer uses the first key that is
/// renamed to a property, and throws for a property whose name the rules lead elsewhere. `JSONDecoder` applies the
/// rules only to a ``Mappable``, and `JSONEncoder` only to a ``ReversibleMappable``.
public protocol CustomizesDecoding: Decodable {
    /// The rules for the keys that this model reads. They beat the decoder's, and a rule's path starts at the model.
    static var keyRules: [KeyRule] { get }
    /// How this model's dates are read, in its collections too, or nil to leave that to the decoder.
    static var dateStrategy: DateStrategy? { get }
}

extension CustomizesDecoding {
    /// None.
    public static var keyRules: [KeyRule] { [] }
    /// Nil.
    public static var dateStrategy: DateStrategy? { nil }
}

/// What a `CustomizesDecoding` model has said.
final class OwnRules: Sendable {
    /// The key rules without a path.
    let keyRules: [KeyRule]
    /// The key rules that have a path.
    let scopedKeyRules: [KeyRule]
    let dateStrategy: DateStrategy?

    init?(of type: Any.Type) {
        guard let model = type as? any CustomizesDecoding.Type else { return nil }
        let rules = model.keyRules
        self.keyRules = rules.filter { $0.path == nil }
        self.scopedKeyRules = rules.filter { $0.path != nil }
        self.dateStrategy = model.dateStrategy
    }

    var hasKeyRules: Bool { !keyRules.isEmpty || !scopedKeyRules.isEmpty }

    /// The scoped rules that hold at the end of a path from the model.
    func rules(reachedBy steps: some Sequence<JSONPath.Component>) -> [KeyRule] {
        var progress = RulePathMatcher(rules: scopedKeyRules)
        for step in steps {
            progress.advance(by: step)
            if progress.isOver { break }
        }
        return progress.reachedRules.map { scopedKeyRules[$0] }
    }
}
