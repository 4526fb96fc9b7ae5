// These two are compiled for each model that is a property of another. Inlined, they would copy it for their last branch.
extension _GeneratedModel where Self: ReversibleMappable {
    @inlinable @inline(never)
    func write(to writer: inout _DirectWriter, at key: PaddedKey) throws {
        if Self._hasNamedCases, let name = _name { return try writer.write(string: name, key) }
        guard let outer = try writer.enter(Self.self, at: key, isArray: false) else {
            return try writer.write(any: self, key)
        }
        _ = try _write(to: &writer)
        try writer.leave(to: outer, isArray: false)
    }

    /// - Parameter models: At least one.
    @inlinable @inline(never)
    static func write(_ models: [Self], to writer: inout _DirectWriter, at key: PaddedKey) throws {
        guard let outer = try writer.enter(Self.self, at: key, isArray: true) else {
            return try writer.write(elements: models, key)
        }
        try models.inPlace { try writer.write(objects: $0) }
        try writer.leave(to: outer, isArray: true)
    }
}

extension _DirectWriter {
    /// Where the session stood before a model.
    @usableFromInline
    struct Place: BitwiseCopyable {
        let trailCount: Int
        let depth: Int

        @inline(__always)
        init(_ session: EncodingSession) { (trailCount, depth) = (session.trail.count, session.tokens.depth) }

        @inline(__always)
        func restore(_ session: EncodingSession) {
            session.trail.steps.setCount(trailCount)
            session.tokens.depth = depth
        }
    }

    /// Writes a key and opens the object of a model, or an array and its first object. Returns nil, and does nothing, unless every value
    /// of the type has only members to write.
    ///
    /// After an error the `GeneratedEncoder` around it all restores its own place.
    @usableFromInline
    mutating func enter(_ type: (some Encodable).Type, at key: PaddedKey, isArray: Bool) throws -> Place? {
        let encoder = TypeEncoders.anyReference(for: type)
        guard encoder.with(\.isAlwaysMembers), session.with(\.hasRoomForDirectModel) else { return nil }
        try begin(key)
        let outer = session.with(Place.init)
        session.with { $0.trail.steps.append(.literal(key.literal)) }
        begin(encoder, isArray: isArray)
        return outer
    }

    /// It needs the room that `reserve()` has left.
    @inline(__always)
    mutating func begin(_ encoder: TypeCache.Reference<AnyTypeEncoder>, isArray: Bool) {
        session.with { session in
            if isArray { session.trail.steps.append(.index(0)) }
            session.trail.steps.append(.type(encoder))
            session.tokens.depth &+= isArray ? 2 : 1
        }
        end.append(upTo: 8) { $0.put(word: isArray ? 0x7B5B : 0x7B, keeping: isArray ? 2 : 1) }
    }

    /// The members of each model, where the first object is open. The last stays so.
    @inlinable @inline(always)
    mutating func write<Model: ReversibleMappable>(objects models: ElementsInPlace<Model>) throws {
        @inline(__always) func write(_ model: borrowing Model, _ writer: inout Self) throws {
            _ = try model._write(to: &writer)
        }
        for index in 0..<models.count {
            if index > 0 { try beginElement(index) }
            try models.lend(at: index, with: &self, to: write)
        }
    }

    /// Closes one object of an array, and opens the next.
    @usableFromInline
    mutating func beginElement(_ index: Int) throws {
        try close(.object)
        end.append(upTo: 1) { $0.put("{") }
        session.with { $0.trail.steps[$0.trail.count &- 2] = .index(index) }
    }

    @usableFromInline
    mutating func leave(to outer: Place, isArray: Bool) throws {
        session.with(outer.restore)
        try close(.object)
        if isArray { try close(.array) }
    }
}
