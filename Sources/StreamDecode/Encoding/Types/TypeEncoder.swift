/// Writes the values of one type. It is chosen once for the process. This class writes a model through its
/// `encode(to:)`, and the subclasses know a shorter way.
///
/// What is passed as a function here is a local one that is marked for inlining: in generic code a closure is not inlined.
class TypeEncoder<Value: Encodable>: AnyTypeEncoder {
    init(isLenient: Bool = false) {
        super.init(Value.self, isLenient: isLenient)
    }

    final var reference: TypeCache.Reference<AnyTypeEncoder> { @inline(__always) get { TypeCache.Reference(self) } }

    /// Appends one value.
    func write(_ value: Value, to session: EncodingSession) throws {
        @inline(__always) func write(to slot: Slot) throws { try value.encode(to: slot) }
        try session.writeModel(of: reference, write)
    }

    /// Appends an array. It is overridden only to have `write` inlined in the loop.
    func write(elements: [Value], to session: EncodingSession) throws {
        @inline(__always) func each(_ value: Value) throws { try write(value, to: session) }
        try session.write(elements, each: each)
    }

    /// Writes the value into a slot that may have other keys.
    func write(_ value: Value, into slot: Slot) throws {
        if let keys = keys(of: value) { try slot.refuseTaken(among: keys) }
        try slot.write { try write(value, to: slot.session) }
    }

    /// The keys of a dictionary, and nil for any other value.
    func keys(of value: Value) -> [String]? { nil }

    /// Whether a model or dictionary that is flattened needs the general writer, although its `plan` allows the other.
    func clashes(_ value: Value, with keys: _SharedKeys) -> Bool {
        self.keys(of: value)?.contains(where: keys.contains) ?? true
    }

    /// Writes the members of a model or dictionary whose `plan` allows that.
    func write(membersOf value: Value, to writer: inout _DirectWriter) throws {
        preconditionFailure("Only a generated model or a dictionary has a plan.")
    }

    func write(root value: Value, to session: EncodingSession) throws {
        try write(value, to: session)
    }
}

extension EncodingSession {
    /// Writes an array of values that are JSON already.
    func write(texts: [[UInt8]]) throws { try write(texts) { try $0.withBytes { try tokens.write(json: $0) } } }

    @inline(__always)
    func write<Element>(_ elements: [Element], each write: (Element) throws -> Void) throws {
        @inline(__always) func each(_ index: Int, _ element: Element) throws {
            try beginElement(index)
            try write(element)
        }
        @inline(__always) func all() throws { try elements.forEachInPlace(each) }
        try writeContainer(.array, all)
    }
}
