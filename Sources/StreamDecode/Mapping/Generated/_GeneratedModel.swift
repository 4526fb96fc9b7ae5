/// What `@Mappable` knows about a type that lets the library take a shorter way. Only generated code uses it.
///
/// It is one protocol for all of them, since the compiler crashes on a subclass whose superclass lacks any conformance
/// that its macro might have added.
public protocol _GeneratedModel: Mappable {
    /// Whether `write(to:)` has only distinct plain keys, and cannot be overridden.
    static var _writesPlainKeys: Bool { get }
    /// Whether this is an enum whose value in JSON is the name of its case. The next two are for that.
    static var _hasNamedCases: Bool { get }
    /// The case with this name.
    init?(_name name: String)
    /// Nil for an `@Otherwise` case that has not kept its text.
    var _name: String? { get }
}

extension _GeneratedModel {
    /// False, unless the macro says otherwise.
    public static var _writesPlainKeys: Bool { false }
    /// False, unless the macro says otherwise.
    public static var _hasNamedCases: Bool { false }
    /// Nil, for a type without named cases.
    public init?(_name name: String) { nil }
    /// Nil, for a type without named cases.
    public var _name: String? { nil }

    /// Reads a string, with conversions, and makes the case that it names.
    public init(_nameIn map: Mapper) throws {
        self = try map.ownCase { Self(_name: $0) }
    }
}
