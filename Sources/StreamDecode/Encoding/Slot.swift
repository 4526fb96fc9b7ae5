/// A place that a model writes to: the `Encoder` that it gets, and the handle behind each of its containers.
///
/// It is three words, so that it fits an existential without an allocation. The calls here are the quick ways, for a
/// slot whose level is the last. They leave all else to those of `Slot+Revising`.
struct Slot {
    let session: EncodingSession
    /// That of its level, which may have ended.
    let serial: Int
    /// Nil for the whole value of a model.
    let branch: Branch?

    var modelSerial: Int { branch?.modelSerial ?? serial }

    @inline(__always)
    func isLast(in state: Level.State) -> Bool {
        session.levels.top.serial == serial && session.levels.top.state == state
    }

    /// Makes the value a container of this kind, unless it is one.
    @inline(__always)
    func open(_ kind: Event.Kind) throws {
        guard isLast(in: .blank) else { return try reopen(kind) }
        try session.open(kind)
        session.levels.top.state = kind == .object ? .object : .array
    }

    /// Writes the whole value.
    @inline(__always)
    func write(_ writeValue: () throws -> Void) throws {
        guard isLast(in: .blank) else { return try writeLate(writeValue) }
        session.levels.top.state = .complete
        do { try writeValue() } catch {
            session.levels.top.state = .blank
            session.takeBack(to: session.levels.top.start, depth: session.levels.top.depth)
            throw error
        }
    }

    /// Writes a member whose value is one token, and so has no errors of its own.
    @inline(__always)
    func write(token: (inout TokenWriter) throws -> Void, forKey key: some CodingKey) throws {
        if try session.beginMember(key.stringValue, of: serial) { return try session.write(token: token) }
        try write(member(key)) { try token(&session.tokens) }
    }

    @inline(__always)
    func write(_ value: some Encodable, forKey key: some CodingKey) throws {
        let start = session.tokens.position
        guard try session.beginMember(key.stringValue, of: serial) else { return try write(value, forUnusualKey: key) }
        @inline(__always) func writeValue(at key: BorrowedKey) throws {
            try session.write(value, at: .key(key), from: start)
        }
        try BorrowedKey.lend(key, to: writeValue)
    }

    @inline(__always)
    func append(_ value: some Encodable) throws {
        guard isLast(in: .array) else { return try append(late: value) }
        try session.sendIfFull()
        let start = session.tokens.position
        try session.tokens.beginChild()
        try session.write(value, at: .index(session.levels.top.count), from: start)
        session.levels.top.count &+= 1
    }

    @inline(never)
    private func write(_ value: some Encodable, forUnusualKey key: some CodingKey) throws {
        try write(member(key)) { try session.write(value) }
    }

    @inline(never)
    private func append(late value: some Encodable) throws {
        try write(nextElement()) { try session.write(value) }
    }
}

extension EncodingSession {
    /// Writes the value of a child that has begun at `start`.
    @inline(__always)
    func write(_ value: some Encodable, at step: Trail.Step, from start: Int) throws {
        trail.steps.append(step)
        defer { trail.steps.removeLast() }
        do { try write(value) } catch {
            takeBackChild(from: start)
            throw error
        }
    }

    @inline(never)
    private func takeBackChild(from start: Int) {
        takeBackChild(from: start, key: trail.writtenPath(from: trail.count - 1).first?.key)
    }

    /// Only a lack of memory can stop a token, and nothing is written after that.
    @inline(__always)
    func write(token: (inout TokenWriter) throws -> Void) throws {
        do { try token(&tokens) } catch {
            fail(with: error)
            throw error
        }
    }
}

extension JSONPath.Component {
    var container: Event.Kind { key == nil ? .array : .object }
}
