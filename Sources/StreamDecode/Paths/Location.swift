/// Where a value stands, in both spellings: the file's keys, and the keys that the models asked for.
struct Location: Sendable {
    private(set) var components: [JSONPath.Component] = []
    /// The keys that models asked for, by depth. The rest of a coding path follows from `components`.
    private var modelKeys: [(depth: Int, key: any CodingKey)] = []

    init(_ components: [JSONPath.Component] = []) {
        self.components = components
    }

    /// The location that another decoder reports.
    init(codingPath: [any CodingKey]) {
        for key in codingPath { append(key.intValue.map { .index($0) } ?? .key(key.stringValue), as: key) }
    }

    var path: JSONPath { JSONPath(components) }

    var codingPath: [any CodingKey] {
        var keys: [any CodingKey] = components.map(\.codingKey)
        for (depth, key) in modelKeys { keys[depth] = key }
        return keys
    }

    mutating func append(_ component: JSONPath.Component, as modelKey: (any CodingKey)? = nil) {
        if let modelKey { modelKeys.append((components.count, modelKey)) }
        components.append(component)
    }

    func appending(_ component: JSONPath.Component, as modelKey: (any CodingKey)? = nil) -> Location {
        var location = self
        location.append(component, as: modelKey)
        return location
    }

    func context(_ message: String, cause: (any Error)? = nil) -> DecodingError.Context {
        DecodingError.Context(codingPath: codingPath, debugDescription: message, underlyingError: cause)
    }
}

extension JSONPath.Component {
    /// The step in a coding path, where no model has a key for it.
    var codingKey: DynamicKey {
        switch self {
        case .index(let index): .element(index)
        case .key(let key): .member(key)
        case .anyElement, .anyMember: "*"
        }
    }
}

extension CodingKey {
    /// A key is an index only if it is one of ours for an element.
    var step: JSONPath.Component {
        guard let index = intValue, self as? DynamicKey == .element(index) else { return .key(stringValue) }
        return .index(index)
    }
}
