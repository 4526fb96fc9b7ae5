// The calls for what is not simply a key and its value: paths, flattened models, tags and raw values.
extension _DirectWriter {
    /// The kind of value that a path goes through.
    public enum Container {
        case object, array

        fileprivate var kind: Event.Kind { self == .object ? .object : .array }
    }

    /// Whether a value will be written, and so needs the containers of its path.
    @inlinable
    public func writes<Value>(_ value: Value?) -> Bool { value != nil }

    /// Writes the container that some paths share, with what `fill` writes in it.
    public mutating func write(_ container: Container, to key: StaticString, fill: (inout Self) throws -> Void) throws {
        try begin(PaddedKey(key))
        try write(container, at: .literal(PaddedKey(key).literal), fill: fill)
    }

    /// Like the `write` above, in an array.
    public mutating func write(_ container: Container, at index: Int, fill: (inout Self) throws -> Void) throws {
        try begin(at: index)
        try write(container, at: .index(index), fill: fill)
    }

    /// Writes the array or object that is the whole model.
    public mutating func write(whole container: Container, fill: (inout Self) throws -> Void) throws {
        try write(container, at: nil, fill: fill)
    }

    /// Writes an element of the array that is open, after a null for each that was passed over.
    public mutating func write<Value: Encodable>(_ value: Value?, at index: Int) throws {
        guard let value else { return }
        try begin(at: index)
        try handOver(at: .index(index)) { try $0.write(value) }
    }

    /// Writes the members of a model among those of this one. The plan of either has found that safe.
    public mutating func write<Part: Encodable>(flattened part: Part) throws {
        try TypeEncoders.with(for: part) { try $0.write(membersOf: part, to: &self) }
    }

    /// Whether the members of a payload can follow a tag whose path starts with this key.
    public func fits<Payload: Encodable>(_ payload: Payload, besideTag key: StaticString, name: String?) -> Bool {
        TypeEncoders.reference(for: Payload.self).with { $0.plan.fits(besideTag: PaddedKey(key).literal, name: name) }
    }

    /// Writes those members.
    public mutating func write(_ payload: some Encodable, besideTag key: StaticString) throws {
        let outer = writtenTag
        writtenTag = (PaddedKey(key).literal, session.with({ $0.tokens.depth }))
        defer { writtenTag = outer }
        try write(flattened: payload)
    }

    /// Whether a case of an untagged enum is sure not to be read back as an earlier one.
    public func isDistinct(case index: Int, of type: Any.Type) -> Bool {
        session.with { !$0.mayBeMistaken(case: index, of: type) }
    }

    /// Writes the whole value of an enum.
    public mutating func write(whole value: some Encodable) throws { try handOver { try $0.write(value) } }

    /// Writes a property whose key may need escapes, and leaves it out if it is nil.
    public mutating func write<Value: Encodable>(_ value: Value?, toAnyKey key: String) throws {
        guard let value else { return }
        try handOver { session in
            try session.tokens.write(key: key)
            try BorrowedKey.lend(text: key) { key in
                session.trail.steps.append(.key(key))
                defer { session.trail.steps.removeLast() }
                try session.write(value)
            }
        }
    }

    /// Writes the null of a property.
    public mutating func writeNull(to key: StaticString) throws {
        try begin(PaddedKey(key))
        end.append(upTo: 8) { $0.put(Bytes("null,")) }
    }

    /// Writes a property whose dates have a strategy of their own.
    public mutating func write(dates strategy: DateStrategy, by write: (inout Self) throws -> Void) throws {
        let trailCount = session.with { $0.trail.count }
        session.with { $0.trail.append(strategy) }
        defer { session.with { $0.trail.cut(to: trailCount) } }
        try write(&self)
    }

    /// Writes a constant, unless it is the tag that has been written.
    public mutating func write(constant: String, to key: StaticString) throws {
        if let (tag, depth) = writtenTag, depth == session.with({ $0.tokens.depth }),
            tag.matches(PaddedKey(key).literal.bytes)
        {
            return
        }
        try write(constant, to: key)
    }

    /// Writes the whole value of a type that is `RawRepresentable`. Returns false for one that may be an object.
    public mutating func write<Value: Encodable>(rawValue: Value, of model: (some RawRepresentable).Type) throws -> Bool
    {
        guard TypeEncoders.reference(for: Value.self).with(\.isNeverObject) else { return false }
        try handOver { try $0.write(rawValue) }
        return true
    }

    /// Returns false for any other type, which is an object.
    public func write(rawValue: some Encodable, of model: Any.Type) throws -> Bool { false }

    /// Returns false for an optional, whose nil has rules of its own.
    public func write(rawValue: (some Encodable)?, of model: (some RawRepresentable).Type) throws -> Bool { false }

    private mutating func begin(at index: Int) throws {
        for _ in nextIndex..<index { try handOver { try $0.tokens.writeNull() } }
        nextIndex = index + 1
    }

    /// After an error the `GeneratedEncoder` restores its own place.
    private mutating func write(_ container: Container, at step: Trail.Step?, fill: (inout Self) throws -> Void) throws
    {
        try open(container.kind)
        let (outerIndex, outer) = (nextIndex, session.with(Place.init))
        nextIndex = 0
        session.with { session in
            session.tokens.depth &+= 1
            if let step { session.trail.steps.append(step) }
        }
        try fill(&self)
        session.with(outer.restore)
        nextIndex = outerIndex
        try close(container.kind)
    }
}

/// The keys of the models that share an object, for the question whether a `_DirectWriter` can write it. That writer cannot
/// go back, so a dictionary or an enum in the object is asked first. Only generated code uses it.
public struct _SharedKeys {
    private let model: TypeCache.Reference<DirectPlan>
    /// The plan of the payload, if the model is an enum.
    private var payload: TypeCache.Reference<DirectPlan>?

    init(of plan: DirectPlan) { self.model = TypeCache.Reference(plan) }

    func contains(_ key: String) -> Bool {
        model.with { $0.ownKeys.contains(key) } || payload?.with { $0.ownKeys.contains(key) } == true
    }

    /// Whether a flattened value needs the general writer.
    public func clash<Part: Encodable>(with part: Part) -> Bool {
        TypeEncoders.reference(for: Part.self).with { !$0.isAlwaysMembers && $0.clashes(part, with: self) }
    }

    /// Like the `clash` above, for a payload beside its tag.
    public func clash<Payload: Encodable>(with part: Payload, besideTag key: StaticString, name: String?) -> Bool {
        let plan = TypeEncoders.reference(for: Payload.self).with(\.plan)
        var keys = self
        keys.payload = payload ?? TypeCache.Reference(plan)
        return !plan.fits(besideTag: PaddedKey(key).literal, name: name) || keys.clash(with: part)
    }
}
