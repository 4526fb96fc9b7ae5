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
