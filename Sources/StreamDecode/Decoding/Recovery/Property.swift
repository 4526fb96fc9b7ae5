/// A keyed property that could not be read as it stands, with the order in which that is made up for.
struct Property {
    /// The object, under the rules for its properties.
    var owner: Node
    /// Nil for a value that is not inside a keyed container of ours.
    let key: (any CodingKey)?
    /// Nil if the key is absent.
    var value: Node?
    /// What reading the value threw.
    var failure: (any Error)?
    var isOptional: Bool = false

    /// Whether the file has no value for it.
    private var isMissing: Bool { value == nil || value?.kind == .null }
    /// Whether it is nil if its type is an optional, though it was not asked for as one.
    var mayBeNil: Bool { owner.facts.contains(.isMapped) || owner.leniency.contains(.fillsMissing) }

    /// The same property under changed rules.
    func with(_ change: (Node) -> Node) -> Property {
        var property = self
        property.owner = change(owner)
        property.value = value.map(change)
        return property
    }

    func recovered<Value>(with decoder: TypeDecoder<Value>) throws -> Value? {
        if let failure, !owner.session.isRepairable(failure) { throw failure }
        if isOptional, value?.kind == .null { return nil }
        if let value, let converted = try decoder.converted(misfit: value, mayBeLone: true) { return converted }
        let fills = owner.leniency.fills(missing: isMissing)
        if fills, let key, let declared: Value = owner.declaredDefault(for: key, isOptional: isOptional) {
            report(expected: decoder.name, action: "used the declared default")
            return declared
        }
        if isOptional, fills || owner.forgivesOptionals || value == nil {
            report(expected: decoder.name, action: "used nil")
            return nil
        }
        if fills, let defaultCase = decoder.defaultCase {
            report(expected: decoder.name, action: "used the default case")
            return defaultCase
        }
        if fills, let empty = try decoder.emptyValue(blank: { owner.blank(.object, at: location) }) {
            report(expected: decoder.name, action: "used the empty value")
            return empty
        }
        throw failure ?? keyNotFound
    }

    var location: Location {
        value?.location ?? key.map { owner.location.appending($0.step, as: $0) } ?? owner.location
    }

    var keyNotFound: DecodingError {
        let key = key ?? DynamicKey("")
        let message = String(joining: "No value associated with key ", key.stringValue.quotedAsJSON, ".")
        return .keyNotFound(
            key, owner.errorContext(NearMiss(for: key, in: owner).map { "\(message) \($0.advice)" } ?? message))
    }

    func report(expected: String, action: String) {
        guard owner.session.hasListener else { return }
        if let value { return value.report(.defaulted, expected: expected, action: action, after: failure) }
        guard !isOptional else { return }
        owner.session.report(
            Repair(
                kind: .defaulted, path: location.path, model: owner.modelDecoder?.name, expected: expected,
                found: "absent", excerpt: nil, action: action,
                reason: key.flatMap { NearMiss(for: $0, in: owner)?.advice }, byteOffset: nil))
    }
}

extension CodingKey {
    fileprivate var step: JSONPath.Component {
        guard let index = intValue, self as? DynamicKey == .element(index) else { return .key(stringValue) }
        return .index(index)
    }
}

extension TypeDecoder {
    /// Reads the property's value if that has not been tried, and otherwise makes up for it. Only an optional
    /// property comes back nil.
    final func resolve(_ property: Property) throws -> Value? {
        var property = property
        if property.failure == nil, let value = property.value, !(property.isOptional && value.kind == .null) {
            do { return try read(value) } catch { property.failure = error }
        }
        return try recover(property)
    }

    @inline(never)
    final func required(_ property: Property) throws -> Value {
        guard let value = try resolve(property) else { throw property.failure ?? property.keyNotFound }
        return value
    }
}
