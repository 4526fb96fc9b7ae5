// The way along a path that needs no rule. Anything else falls through to `Mapper+Fields.swift`.
extension Mapper {
    @inline(never)
    func required<Value: Decodable>(alongPath keyPath: String, isNested: Bool) throws -> Value {
        guard isNested, let value = plainValue(along: keyPath) else {
            return try required(try field(at: keyPath, isNested: isNested))
        }
        do { return try value.decode(Value.self) } catch {
            return try required(at: keyPath, failingWith: error)
        }
    }

    @inline(never)
    func optional<Value: Decodable>(alongPath keyPath: String, isNested: Bool) throws -> Value? {
        guard isNested, let value = plainValue(along: keyPath) else {
            return try optional(try field(at: keyPath, isNested: isNested))
        }
        if value.kind == .null { return nil }
        do { return try value.decode(Value.self) as Value } catch {
            return try required(at: keyPath, failingWith: error) as Value?
        }
    }

    @inline(never)
    private func required<Value: Decodable>(at keyPath: String, failingWith error: any Error) throws -> Value {
        var field = try field(at: keyPath, isNested: true)
        field.failure = error
        return try required(field)
    }

    /// Where a path ends, if it goes only through plain objects and short arrays, and its value needs no date strategy.
    @inline(never)
    private func plainValue(along keyPath: String) -> Node? {
        let path = node.session.paths.path(parsing: keyPath)
        guard node.context.modelState == nil, path.isRoot || !path.components.isEmpty else { return nil }
        var value = node
        for step in path.components {
            var lookup = Lookup.undecided
            if case .key(let key) = step, Members.isPlain(value) { lookup = Members(plain: value).find(key) }
            if case .index(let index) = step, value.kind == .array, value.isShortArray {
                lookup = Lookup(value.indexInShortArray(ofElement: index))
            }
            guard case .found(let index) = lookup else { return nil }
            value = value.at(index)
        }
        return path.components.count > 1 ? value.insidePath : value
    }
}
