#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

// The calls of a generated enum. Each makes sure that what it writes is read back as the same case.
extension MapWriter {
    /// Writes the name of a case as the whole value.
    public mutating func _write(nameOf value: some _GeneratedModel) throws {
        guard let name = value._name else { throw _refusal(ofUnknown: value) }
        try write(name, to: "")
    }

    /// Writes the first of a case's names as its tag. The payload, or a model around the enum, may write that path too.
    public mutating func _write<Name: Encodable>(tag names: [Name], to path: String) throws {
        try write(EnumTag(steps: writtenSteps(of: path), names: names.map { "\($0)" }, value: names[0]), to: path)
    }

    /// Writes a case's tag and its payload. A `JSONValue` or `RawJSON` is read with the tag in it, and so must have it.
    public mutating func _write<Name: Encodable, Payload: Encodable>(
        tag names: [Name], to path: String, of payload: Payload, by writePayload: (inout MapWriter) throws -> Void
    ) throws {
        guard Payload.self != JSONValue.self, Payload.self != RawJSON.self else {
            return try _write(whole: payload, tagAt: path, isItsOwn: names.map { "\($0)" }.contains)
        }
        try _write(tag: names, to: path)
        try writePayload(&self)
    }

    /// Writes a payload that brings its own tag.
    public mutating func _write(whole payload: some Encodable, tagAt path: String, isItsOwn: (String) -> Bool) throws {
        let (text, written) = (try text(of: payload), try writtenSteps(of: path))
        func tag(at steps: [JSONPath.Component]) throws -> Draft? {
            try steps.reduce(Draft(.text(text))) { try $0?.child(at: $1) }
        }
        // Text that was read under `.convertFromSnakeCase` still has the keys of the file.
        let ofFile = try steps(of: path).map { step in step.key.map { .key($0.snakeCased) } ?? step }
        guard case .text(let json) = try (tag(at: written) ?? tag(at: ofFile))?.content, json != Array("null".utf8),
            case let name = try String(scalarJSON: json), isItsOwn(name)
        else {
            throw slot.refusal(
                "The payload must have a \(path.quotedAsJSON) that leads to its case, or it would not be read back.")
        }
        if sharesObject {
            let value = RawJSON(text: OwnedBytes(json), isPlain: true)
            try write(EnumTag(steps: written, names: [name], value: value, isInPayload: true), to: path)
        }
        try write(whole: payload, text: text, tagKey: written[0].key)
    }

    /// Writes the `@Otherwise` payload of an enum whose key names its case.
    public mutating func _write(whole payload: some Encodable, unlike names: [String], of value: Any) throws {
        let text = try text(of: payload)
        let whole = Draft(.text(text))
        let isUnknown =
            try whole.expand() == .object
            ? names.allSatisfy {
                try whole.child(at: writtenSteps(of: [.key($0)])[0]) == nil && !whole.keys.contains($0)
            }
            : text.first == UInt8(ascii: "\"") && !names.contains(String(scalarJSON: text))
        guard isUnknown else { throw _refusal(ofUnknown: value) }
        try write(whole: payload, text: text, tagKey: nil)
    }

    /// Writes a case without a payload of an enum whose key names its case. Beside other keys it needs a key too.
    public mutating func _write(caseName name: String) throws {
        guard sharesObject else { return try write(name, to: "") }
        _ = try container(around: [.key(name), .key("")])
    }

    /// Writes the object around a labelled value of a case, since all of those may be nil.
    public mutating func _open(objectAround path: String) throws {
        _ = try container(around: steps(of: path))
    }

    /// Writes the payload of an untagged enum as the whole value.
    public mutating func _write(untagged payload: some Encodable) throws {
        try write(any: payload, Key("", isNested: true))
    }

    /// Throws if an earlier case of an untagged enum would read what this one writes.
    public func _checkUntagged<Model: _GeneratedModel & Encodable>(_ value: Model) throws {
        guard session.mayBeMistaken(case: value._case, of: Model.self) else { return }
        var (encoder, decoder) = (StreamEncoder(), StreamDecoder(reading: session.rules))
        (encoder.rules, decoder.limits.maxDepth) = (session.rules, .max)
        (encoder.rules.keyStrategy, encoder.rules.formatting, encoder.rules.checksUntagged) = (
            .useDefaultKeys, [], false
        )
        (encoder.rules.edit, encoder.rules.recordFormat) = (nil, nil)
        // A value that cannot be written gets its error, with its path, when it is written in earnest.
        guard let other = try? decoder.decode(Model.self, from: encoder.text(of: value)), other._case != value._case
        else {
            return
        }
        let names = [value, other].map { Mirror(reflecting: $0).children.first?.label ?? "\($0)" }
        throw session.refusal(
            "The case \(names[0]) of \(Model.self) would be read back as \(names[1]), which comes first and fits this value too.",
            of: value)
    }

    /// The error for an `@Otherwise` case that would not be read back as itself.
    public func _refusal(ofUnknown value: Any) -> any Error {
        session.refusal(
            "The @Otherwise case of \(type(of: value)) can be written only with a payload that names no other case.",
            of: value)
    }

    /// Writes a tag, and notes it for the values that may come to its path.
    mutating func write(_ tag: EnumTag, to path: String) throws {
        // The payload of an enum may be another with the same tag.
        if session.tags.contains(where: { $0.serial == serial && $0.tag.steps == tag.steps }) {
            try write(tag.value, along: Key(path, isNested: true))
            return slot.add(tag)
        }
        var pending = tag
        pending.isWritten = false
        slot.add(pending)
        let index = session.tags.count - 1
        try write(tag.value, along: Key(path, isNested: true))
        session.tags[index].tag.isWritten = true
    }

    /// Whether the enum is flattened into a model that has keys of its own.
    private var sharesObject: Bool { session.trail.typesOfValue.dropFirst().contains { !$0.readKeys.isEmpty } }

    private func text(of payload: some Encodable) throws -> [UInt8] {
        try session.relay == nil
            ? session.text(atDepth: session.levels.top.depth) { try session.write(payload) }
            : StreamEncoder().text(of: payload)
    }

    private func write(whole payload: some Encodable, text: [UInt8], tagKey: String?) throws {
        let whole = Draft(.text(text))
        if sharesObject, try whole.expand() == .object { try slot.refuseTaken(among: whole.keys, sparing: tagKey) }
        if let relay = session.relay { return relay.takeOwnValue(payload, in: session) }
        try slot.write { try text.withBytes { try session.tokens.write(json: $0) } }
    }

    private func writtenSteps(of path: String) throws -> [JSONPath.Component] { try writtenSteps(of: steps(of: path)) }

    private func writtenSteps(of steps: [JSONPath.Component]) throws -> [JSONPath.Component] {
        guard !session.keyMode.isDirect else { return steps }
        return try steps.map { step in
            try step.key.map { try slot.member(DynamicKey($0), followsRules: true).step } ?? step
        }
    }
}

extension EncodingSession {
    /// Whether only reading it back can show that a case of an untagged enum is not taken for an earlier one.
    func mayBeMistaken(case index: Int, of type: Any.Type) -> Bool {
        guard index > 0, rules.checksUntagged else { return false }
        if case .convertToString = rules.floatStrategy { return true }
        return CaseShapes.of(type).with { $0.isAmbiguous[index] }
    }
}

extension StreamDecoder {
    /// A decoder for the values that are written under these rules, as far as it can be told from them.
    fileprivate init(reading rules: EncodingRules) {
        self.init()
        userInfo = rules.userInfo
        if case .convertToString(let positive, let negative, let nan) = rules.floatStrategy {
            nonConformingFloatDecodingStrategy = .convertFromString(
                positiveInfinity: positive, negativeInfinity: negative, nan: nan)
        }
        if case .secondsSince1970 = rules.dateStrategy { dateDecodingStrategy = .secondsSince1970 }
        if case .millisecondsSince1970 = rules.dateStrategy { dateDecodingStrategy = .millisecondsSince1970 }
        if case .deferredToDate = rules.dateStrategy { dateDecodingStrategy = .deferredToDate }
        if case .deferredToData = rules.dataStrategy { dataDecodingStrategy = .deferredToData }
    }
}
