/// A place that a model writes to: the `Encoder` that it gets, and the handle behind each of its containers.
///
/// It is three words, so that it fits an existential without an allocation. The calls here are the quick ways, for a
/// slot whose level is the last. They leave all else to those of `Slot+Revising`.
struct Slot {
    let session: EncodingSession
    /// The serial number of its level, which may have ended.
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

extension Slot: FaithfulEncoder {
    var codingPath: [any CodingKey] {
        let model = session.indexOfLevel(modelSerial).map { session.codingPath(upTo: session.levels[$0].trailCount) }
        return (model ?? []) + (branch?.chain.map(\.key) ?? [])
    }

    var userInfo: [CodingUserInfoKey: Any] { session.userInfo }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        do { try open(.object) } catch { return KeyedSlot.container(for: failed(with: error)) }
        return KeyedSlot.container(for: self)
    }

    func unkeyedContainer() -> any UnkeyedEncodingContainer {
        do { try open(.array) } catch { return UnkeyedSlot(slot: failed(with: error)) }
        return UnkeyedSlot(slot: self)
    }

    func singleValueContainer() -> any SingleValueEncodingContainer { self }

    /// For the calls that cannot throw.
    func nested(_ child: @autoclosure () throws -> Branch, as kind: Event.Kind?) -> Slot {
        do { return try nest(child(), as: kind) } catch { return failed(with: error) }
    }

    @inline(never)
    private func failed(with error: any Error) -> Slot { Slot(failing: session, with: error) }

    /// A slot that has no level, and throws this error when it is written to.
    init(failing session: EncodingSession, with error: any Error) {
        session.fail(with: error)
        self.init(session: session, serial: 0, branch: nil)
    }
}

extension Slot: SingleValueEncodingContainer {
    func encodeNil() throws { try write { try session.tokens.writeNull() } }
    func encode(_ value: String) throws { try write { try session.tokens.write(value) } }
    func encode(_ value: Int) throws { try write { try session.tokens.write(Int64(value)) } }

    func encode<Value: Encodable>(_ value: Value) throws {
        guard isLast(in: .blank) else { return try TypeEncoders.with(for: value) { try $0.write(value, into: self) } }
        try write { try session.write(value) }
    }

    // The standard library's defaults for these two throw, and would be chosen over the generic method.
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func encode(_ value: Int128) throws { try write { try session.write(value) } }

    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func encode(_ value: UInt128) throws { try write { try session.write(value) } }
}
