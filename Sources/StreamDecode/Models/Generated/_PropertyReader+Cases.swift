// The calls of an enum: for what names its case, and for its payload.
extension _PropertyReader {
    /// The name of a case, for a tag that is no string. A Boolean is only compared with the names, so nothing is lost.
    public func tag(at path: String, refusedWith error: any Error) throws -> String {
        guard let value = try? map.follow(path).value, let name = String.coerced(value.token) else { throw error }
        return name
    }

    /// Tells a snapshot that a tag which is a number or a Boolean has been read.
    public func noteTag() { object.with { $0.tellSnapshot(.wholeTag) } }

    /// The error for a tag that no case has. The path `""` stands for the whole value.
    public func unknownTag(at path: String, of type: Any.Type) throws -> any Error {
        (try map.follow(path).value ?? map.node).refusal(asCaseOf: type)
    }

    /// The payload of a case, whose keys lie beside the tag.
    ///
    /// - Parameters:
    ///   - key: The key that the tag's path starts with, if the enum has a tag.
    ///   - keepsTag: Whether a dictionary gets that key too.
    public mutating func read<Value: Decodable>(besideTag key: String?, keepsTag: Bool) throws -> Value {
        let map = map
        return try map.sharing(tag: key, keepsTag: keepsTag) { try map.requiredUnlessOptional(along: "") }
    }

    /// The enum's whole value. It never gets a default, which would make it fit any case.
    public mutating func readWhole<Value: Decodable>() throws -> Value {
        let map = map
        if let value: Value = map.exact(at: .found(map.node.index)) { return value }
        try map.node.checkStack()
        return try map.sharing(tag: nil, keepsTag: true) {
            try map.node.removing(.isMapped).decode(Value.self, as: .bare)
        }
    }

    /// Throws unless the whole value is one of a case's names, or null if it has none.
    public mutating func expect(wholeAmong names: [String]) throws {
        let node = map.node
        guard names.isEmpty ? node.kind == .null : String.exact(node.token).map(names.contains) == true else {
            throw node.corrupted("Expected \(names.first?.quotedAsJSON ?? "null").")
        }
    }

    /// The string that the value is, or the key of its object that names a case. Nil if it has no such key.
    ///
    /// The only key of an object may be returned although no case has it.
    public mutating func caseName(among names: @autoclosure () -> [String]) throws -> String? {
        let only: String? = object.with { object in
            guard cursor.comparesBytes, object.event.length == 1 else { return nil }
            return object.at(object.children.index).keyToken.string
        }
        return try only ?? map.caseName(among: names())
    }

    /// Throws if the key of a case that has no payload holds anything but null or an object.
    public mutating func expectNothing(under key: String?) throws {
        let map = map
        guard map.node.kind == .object, let key, let value = try map.members.value(for: key), value.kind != .null else {
            return
        }
        // Opening it lets an audit refuse its keys.
        _ = try Members(value)
    }

    /// Lets an audit know that a case without a payload may have the content's key.
    public func pass(over content: String) throws {
        if map.node.audit != nil, let value = try map.follow(content).value, value.kind == .object {
            _ = try Members(value)
        }
    }

    /// The name for an `@Otherwise` case that keeps a string. An object would lose its payload there.
    public func bareName(_ name: String?, among names: [String], of type: Any.Type) throws -> String {
        guard let name, map.node.kind == .string else { throw unknownCase(among: names, of: type) }
        return name
    }

    /// The error for a value that names no case.
    public func unknownCase(among names: [String], of type: Any.Type) -> any Error {
        guard map.node.kind == .object else { return map.node.refusal(asCaseOf: type) }
        let keys = names.map(\.quotedAsJSON).joined(separator: ", ")
        return map.node.corrupted("The object has no key that names a case of \(type): \(keys).")
    }
}

extension Mapper {
    fileprivate func caseName(among names: [String]) throws -> String? {
        guard node.kind == .object else { return try node.string(for: String.self) }
        // The keys that are asked for in vain are not a tag that has yet to arrive.
        node.tellSnapshot(.wholeTag)
        let found = try names.compactMap { name in try members.value(for: name).map { (name: name, value: $0) } }
        // Some writers give every case a key, and null to those that do not apply.
        let given = found.filter { $0.value.kind != .null }
        if given.isEmpty, node.isOpen { throw NotArrived() }
        let candidates = given.isEmpty ? found : given
        if let other = candidates.first(where: { $0.value.byteOffset != candidates[0].value.byteOffset }) {
            throw node.corrupted(
                "The object has two keys that name a case, \(candidates[0].name.quotedAsJSON) and \(other.name.quotedAsJSON)."
            )
        }
        return candidates.first?.name
    }
}

extension _Outline {
    /// The case that an enum would read from a value. Nil if there is none, or this is no such enum.
    func chosenCase(in map: Mapper) throws -> Case? {
        func named(_ name: String?) -> Case? {
            cases.first { name.map($0.names.contains) == true } ?? cases.first(where: \.names.isEmpty)
        }
        return try map.node.session.quietly {
            switch choice {
            case .tag:
                guard let tag = try map.follow(properties[0].paths[0]).value else { return nil }
                let value = try map.node.session.quietly { try tag.decode(properties[0].type, as: .bare) }
                return (value.map { "\($0)" } ?? String.coerced(tag.token)).flatMap { named($0) }
            case .key: return named(try map.caseName(among: cases.flatMap(\.names)))
            case .shape:
                guard let type = types.last as? any _GeneratedModel.Type else { return nil }
                let index = try map.node.decode(type, as: .bare)._case
                return cases.first { $0.index == index }
            case .scalar, nil: return nil
            }
        } ?? nil
    }
}
