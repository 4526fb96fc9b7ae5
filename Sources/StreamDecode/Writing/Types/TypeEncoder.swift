/// Writes the values of one type. It is chosen once for the process. This class writes a model through its
/// `encode(to:)`, and the subclasses know a shorter way.
class TypeEncoder<Value: Encodable>: AnyTypeEncoder {
    init(isLenient: Bool = false) {
        super.init(Value.self, isLenient: isLenient)
    }

    /// Appends one value.
    func write(_ value: Value, to session: EncodingSession) throws {
        try writeModel(to: session) { try value.encode(to: $0) }
    }

    /// Appends an array. It is overridden only to have `write` inlined in the loop.
    func write(elements: [Value], to session: EncodingSession) throws {
        try write(elements, to: session) { try write($0, to: session) }
    }

    /// Writes the value into a slot that may have other keys.
    func write(_ value: Value, into slot: Slot) throws {
        try slot.write { try write(value, to: slot.session) }
    }

    func write(root value: Value, to session: EncodingSession) throws {
        try write(value, to: session)
    }

    @inline(__always)
    final func write(_ elements: [Value], to session: EncodingSession, each write: (Value) throws -> Void) throws {
        try session.writeContainer(.array) {
            try elements.forEachInPlace { index, element in
                try session.beginElement(index)
                try write(element)
            }
        }
    }

    @inline(__always)
    final func writeModel(to session: EncodingSession, _ body: (Slot) throws -> Void) throws {
        session.trail.steps.append(.type(TypeCache.Reference(self)))
        defer { session.trail.steps.removeLast() }
        try withKeyRules(in: session) { try session.writeModel(refusingDuplicates: isReversible, body) }
    }

    final func writeModel(into slot: Slot, _ body: (Slot) throws -> Void) throws {
        try slot.lend(to: .type(TypeCache.Reference(self)), refusingDuplicates: isReversible) { slot in
            try withKeyRules(in: slot.session) { try body(slot) }
        }
    }
}
