#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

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

/// What is known about a type that is written, without naming it.
class AnyTypeEncoder: TypeCache.Entry {
    /// Whether it is read as a model, and not as a collection or one of the library's wrappers.
    final let isModel: Bool
    final let isMapped: Bool
    final let isReversible: Bool
    final let isGenerated: Bool
    /// Whether it is a `Mappable`, a `Deserializable` or `@Lenient`.
    final let isOwnModel: Bool
    /// Whether it is known to be written as a scalar or an array.
    final let isNeverObject: Bool
    final let plan: DirectPlan
    /// As in the plan, where it saves a load.
    final let isAlwaysMembers: Bool
    final let ownRules: OwnRules?
    final let hasKeyRules: Bool
    /// The models that are flattened into it, and have a path that it or another of them has too.
    final let partsWithSharedKeys: [Any.Type]
    /// The keys that the type reads from its object.
    final let readKeys: Set<String>

    init(_ type: Any.Type, isLenient: Bool) {
        func rules(of type: (some CustomizesDecoding).Type) -> OwnRules? {
            TypeDecoders.shared.decoder(for: type).ownRules
        }
        self.isModel = !(type is any HasTypeDecoder.Type)
        self.isMapped = type is any Mappable.Type
        self.isReversible = type is any ReversibleMappable.Type
        let generated = type as? any _GeneratedModel.Type
        self.isGenerated = generated != nil
        self.readKeys = generated.map { KeyUse.of(TypeDecoders.shared.decoder(forAny: $0)).object.keys } ?? []
        self.isOwnModel = isLenient || isMapped || type is any Deserializable.Type
        self.isNeverObject = Self.isNeverObject(type)
        self.plan = DirectPlan.of(type).object
        self.isAlwaysMembers = plan.isAlwaysMembers
        let outline = _Outline(of: type)
        let paths = [outline.paths] + outline.flattened.map { _Outline(of: $0).paths }
        self.partsWithSharedKeys = zip(outline.flattened, paths.dropFirst()).compactMap { part, own in
            paths.count { !Set($0).isDisjoint(with: own) } > 1 ? part : nil
        }
        self.ownRules = (type as? any CustomizesDecoding.Type).flatMap { rules(of: $0) }
        self.hasKeyRules = ownRules?.hasKeyRules == true
    }

    /// - Parameter outer: The types whose raw value it is.
    private static func isNeverObject(_ type: Any.Type, inside outer: [Any.Type] = []) -> Bool {
        func rawType<Wrapper: RawRepresentable>(of type: Wrapper.Type) -> Any.Type { Wrapper.RawValue.self }
        if type is any JSONScalar.Type || type is any SetAlgebra.Type || type is any RangeReplaceableCollection.Type
            || [Date.self, URL.self, UUID.self].contains(where: { $0 == type })
            || (type as? any _GeneratedModel.Type)?._hasNamedCases == true || _Outline(of: type).choice == .scalar
        {
            return true
        }
        guard let wrapper = type as? any RawRepresentable.Type, !outer.contains(where: { $0 == type }) else {
            return false
        }
        return isNeverObject(rawType(of: wrapper), inside: outer + [type])
    }
}

/// Writes a model that has keys of its own to offer, or may write nothing at all.
class EncodableEncoder<Model: Encodable>: TypeEncoder<Model> {
    func encode(_ model: Model, to slot: Slot) throws { try model.encode(to: slot) }

    override func write(_ model: Model, into slot: Slot) throws {
        try slot.lend(to: .type(reference), refusingDuplicates: false) { try encode(model, to: $0) }
    }

    override func write(root model: Model, to session: EncodingSession) throws {
        try session.writeModel(of: reference) { slot in
            try encode(model, to: slot)
            try slot.checkWritten(asRoot: model)
        }
    }
}

extension Slot {
    /// Anywhere else a model that writes nothing is an empty object.
    func checkWritten<Model>(asRoot model: Model) throws {
        guard isLast(in: .blank), session.failure == nil else { return }
        throw session.refusal("Top-level \(Model.self) did not encode any values.", of: model)
    }
}
