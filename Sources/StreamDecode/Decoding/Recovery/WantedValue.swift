/// A value that someone has asked for, with all that `TypeDecoder.resolve` needs to make up for it if it cannot be read.
struct WantedValue {
    /// What the value is to the one who asks, which decides how far recovery may go.
    enum Role {
        /// The root, or a value in an unkeyed container or under one of several keys. Only a scalar is converted.
        case bare
        /// The value that a path has picked. Its shape may be converted too.
        case selected
        /// An element, a dictionary's value or a record. It may also get the default case, or be dropped.
        case element
        /// A dictionary's key. All that can be done is to drop its entry.
        case key
        /// It may be the one element of a collection, and may get any default.
        case property
    }

    let role: Role
    /// For a property its object, and otherwise the value itself.
    var owner: Node
    /// Nil for anything but a property in one of our containers.
    var key: (any CodingKey)?
    /// Nil if the key is absent.
    var value: Node?
    /// What reading the value threw, or nil if that has not been tried.
    var failure: (any Error)?
    /// Whether `value` is not the one that is wanted, but one that stands in the way of its path.
    var isBlocked: Bool = false
    /// Whether nil will do.
    var isOptional: Bool = false
    /// Whether the caller has a default, which takes the place of all others.
    var hasOwnDefault: Bool = false
    /// Whether a wrapper has brought rules of its own, which hold in strict mode too.
    var hasOwnRules: Bool = false

    var isMissing: Bool { value == nil || value?.kind == .null }

    /// Whether an optional is nil for a value that cannot be read, even without a lenient rule.
    var isForgiven: Bool { owner.forgivesOptionals && value?.holdsRefusedLoss != true }

    /// Whether an optional enum is nil where a plain one gets its default case. It is wherever defaults are filled in.
    var prefersNil: Bool { owner.leniency.fills(missing: isMissing) }

    /// Whether the value is a scalar of the right JSON type, which the model has refused.
    var isUnknownScalar: Bool {
        guard value?.kind.isContainer == false, case .dataCorrupted(let context) = failure as? DecodingError else {
            return false
        }
        return context.underlyingError == nil
    }

    var location: Location {
        value?.location ?? key.map { owner.location.appending($0.step, as: $0) } ?? owner.location
    }

    /// The error if nothing makes up for it.
    var error: any Error {
        if let failure { return failure }
        let key = key ?? DynamicKey("")
        var message = String(joining: "No value associated with key ", key.stringValue.quotedAsJSON, ".")
        if let nearMiss = NearMiss(for: key, in: owner) { message += " " + nearMiss.advice }
        return DecodingError.keyNotFound(key, owner.errorContext(message, cause: Cause.missingKey))
    }

    /// `null`, `{}` or `[]` in the value's place.
    func blank(_ kind: Event.Kind) -> Node {
        let context = RunContext(Run(wholeOf: Window(blank: kind)), place: .value(location), session: owner.session)
        context.origin = owner.origin
        return owner.moved(to: context)
    }

    func declaredDefault<Value>() -> Value? {
        guard let key, let defaults = ModelDefaults(owner) else { return nil }
        return defaults.value(for: key, isOptional: isOptional)
    }

    mutating func changeRules(_ change: (Node) -> Node) {
        (owner, value) = (change(owner), value.map(change))
    }

    /// An optional that is absent needs no repair.
    func reportDefault(expected: @autoclosure () -> String, action: String) {
        guard owner.session.hasListener else { return }
        if let value { return value.report(.defaulted, expected: expected(), action: action, after: failure) }
        guard !isOptional else { return }
        owner.session.report(
            Repair(
                kind: .defaulted, path: location.path, model: owner.modelDecoder?.name, expected: expected(),
                found: "absent", excerpt: nil, action: action,
                reason: key.flatMap { NearMiss(for: $0, in: owner)?.advice }, byteOffset: nil))
    }
}

extension WantedValue {
    init(_ value: Node, as role: Role, failure: (any Error)? = nil) {
        self.init(role: role, owner: value, value: value, failure: failure)
    }
}
