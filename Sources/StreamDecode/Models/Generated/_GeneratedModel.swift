/// What `@Mappable` knows about a type that lets the library take a shorter way. Only generated code uses it.
///
/// It is one protocol for all of them, since the compiler crashes on a subclass whose superclass lacks any conformance
/// that its macro might have added.
public protocol _GeneratedModel: Mappable {
    /// Reads the model as `init(map:)` does, without the cost of a `Mapper`.
    init(_from reader: inout _PropertyReader) throws
    /// The model's `CompiledCalls`. A class that is not final could not have a requirement of that type.
    static var _compiledCalls: Any { get }
    /// Adds the keys that it declares.
    static func _describe(in outline: inout _Outline)
    /// Whether this is an enum whose value in JSON is the name of its case. The next two are for that.
    static var _hasNamedCases: Bool { get }
    /// The case with this name.
    init?(_name name: String)
    /// Nil for an `@Otherwise` case that has kept no text, or that of another case.
    var _name: String? { get }
    /// For an untagged enum, the place of this case in the declaration.
    var _case: Int { get }
}

extension _GeneratedModel {
    /// For a class with a subclass or superclass, between which `init(map:)` is passed on, and for an enum that is no object.
    public init(_from reader: inout _PropertyReader) throws { self = try Mapper.make(Self.self, from: reader.map.node) }

    /// It is compiled anew for each model.
    @inlinable public static var _compiledCalls: Any { CompiledCalls<Self>() }
    /// False, unless the macro says otherwise.
    public static var _hasNamedCases: Bool { false }
    /// Adds nothing, for an enum of names.
    public static func _describe(in outline: inout _Outline) {}
    /// Nil, for a type without named cases.
    public init?(_name name: String) { nil }
    /// Nil, for a type without named cases.
    public var _name: String? { nil }
    /// Zero, for any type but an untagged enum.
    public var _case: Int { 0 }

    /// The `init(map:)` of a model that has its own `init(_from:)`.
    public init(_propertiesOf map: Mapper) throws {
        var reader = _PropertyReader.reading(map)
        defer { reader.finish(map) }
        try self.init(_from: &reader)
    }

    /// The `init(from:)` that the macro declares, so that one in an extension is an error and is not passed over.
    public init(_decoding decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }

    /// The `init(map:)` of a struct that stores only a `rawValue`, but is not `RawRepresentable`.
    public init(_rawValueIn map: Mapper, key: String, asObject: (inout _PropertyReader) throws -> Self) throws {
        var reader = _PropertyReader.reading(map)
        defer { reader.finish(map) }
        self = try asObject(&reader)
    }

    /// Does nothing. The other one throws, and so does not compile where the macro has taken a raw type for a protocol.
    public static func _writeTheRawTypeWithoutItsAlias() {}

    /// Reads a string, with conversions, and makes the case that it names.
    public init(_nameIn map: Mapper) throws {
        // As a property, a bad value would become the empty name, and never the enum's own default.
        self = try Self(_name: map.node.decode(String.self, as: .bare)) ?? map.caseInOtherLetters()
    }
}

extension _GeneratedModel where Self: RawRepresentable, RawValue: Decodable {
    /// Reads the bare raw value, or the object that earlier releases have stored.
    public init(_rawValueIn map: Mapper, key: String, asObject: (inout _PropertyReader) throws -> Self) throws {
        var reader = _PropertyReader.reading(map)
        defer { reader.finish(map) }
        let mayBeStored = try map.node.kind == .object && (map.contains(key) || map.node.isEmptyContainer())
        let stored = mayBeStored ? try map.node.session.trying { try asObject(&reader).rawValue } : nil
        self = try Self(rawValue: stored ?? map.ownValue()) ?? map.caseInOtherLetters()
    }
}

extension _GeneratedModel where Self: RawRepresentable, RawValue: Numeric {
    /// See the other one.
    public static func _writeTheRawTypeWithoutItsAlias() throws {}
}

extension _Outline {
    /// Empty unless the type has `@Mappable`.
    init(of type: Any.Type) {
        self.init()
        (type as? any _GeneratedModel.Type)?._describe(in: &self)
    }
}

extension _Outline {
    /// Adds a property that no key path can lead to.
    public mutating func add(unknownTypeAt paths: [StaticString]) { add(standIn: JSONValue.self, at: paths) }
}

/// Code that is compiled in a model's module, for that model. The library's generic code would look up metadata for each
/// array and optional, and move each element through a temporary.
@usableFromInline
struct CompiledCalls<Model: _GeneratedModel> {
    /// Appends elements until one throws or is not plain.
    @usableFromInline let append: (inout PlainElements, inout [Model]) throws -> Void
    @usableFromInline let makeCase: (_ name: String, _ otherwise: () throws -> Model) throws -> Model

    @inlinable @inline(always)
    init() {
        self.append = { elements, models in
            models.reserveCapacity(elements.total)
            while elements.takePlain() { models.append(try Model(_from: &elements.reader)) }
        }
        self.makeCase = { name, otherwise in try Model(_name: name) ?? otherwise() }
    }
}
