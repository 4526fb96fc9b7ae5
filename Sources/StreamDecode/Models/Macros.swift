#if MACROS
/// Makes a struct, class or enum ``ReversibleMappable`` from its stored properties or its cases. It needs the package
/// trait `Macros`.
///
///     @Mappable(keys: .snakeCase)
///     struct Place {
///         let placeID: Int
///         @From("location.continent") let continent: String?
///         var visits = 0
///     }
///
/// A property that is absent or null gets its default, or nil. One that is there but cannot be read is an error, for an
/// optional too, unless the decoder is lenient.
///
/// The macro declares `CodingKeys`, `init(from:)` and `encode(to:)`, so the type may not. It thereby hides an
/// `encode(to:)` that a protocol of yours provides in an extension.
///
/// - A `let` whose value is a literal or a case needs `@From` or `@Unmapped`. One with any other value is left alone.
/// - A struct that is `RawRepresentable` and stores only its `rawValue` is that value in JSON.
/// - A decoder's key strategy applies first. Under `.convertFromSnakeCase` a key is found in either spelling.
/// - A flattened dictionary cannot be written with a key that a property reads. It must not be given a key that a
///   flattened `Codable` model or enum reads but leaves out as nil, which the library cannot see.
/// - A payload may have a property for the tag. A dictionary as a payload has the keys beside the tag, and a
///   ``JSONValue`` or ``RawJSON`` has the tag too. A flattened enum's payload gets no key that the model around it
///   reads.
/// - Null is a value of ``JSONValue`` and ``RawJSON``, so they keep it in place of a default.
/// - Generated and hand-written classes can inherit from each other, and a class may be `@Observable`. A superclass
///   that is no ``Mappable`` is neither read nor written. It needs an `init()`, and must not be `Decodable`.
/// - A snapshot waits for the whole value of an untagged enum, unless only one case fits its JSON type.
///
/// - Parameters:
///   - keys: How a name becomes a key, or the text of a case.
///   - tag: For an enum, the path of the value that names the case. Without one, a payload stands under its case's name.
///   - content: For an enum with a tag, the path of the payload. Without one, the payload's keys lie beside the tag.
///   - untagged: Whether an enum is just its payload. The first case that reads a value exactly gets it, and otherwise the
///     first that converts it.
///   - nulls: What is written for a property that is nil.
@attached(
    member, conformances: Encodable, Mappable, ReversibleMappable, _GeneratedModel, names: named(init),
    named(write(to:)), named(encode(to:)), named(CodingKeys), named(_describe), named(_write))
@attached(
    extension, conformances: Decodable, Encodable, Mappable, ReversibleMappable, _GeneratedModel,
    names: named(init), named(write(to:)), named(encode(to:)), named(_describe), named(_write),
    named(_hasNamedCases), named(_name), named(_case), named(_clashes))
public macro Mappable(
    keys: KeyStyle = .asWritten, tag: String? = nil, content: String? = nil, untagged: Bool = false,
    nulls: NullStyle = .omitted
) =
    #externalMacro(module: "StreamDecodeMacros", type: "MappableMacro")

/// With `writes: false`, makes a type only ``Mappable``, so that its properties need not be `Encodable`.
@attached(
    member, conformances: Encodable, Mappable, ReversibleMappable, _GeneratedModel, names: named(init),
    named(CodingKeys), named(_describe), named(_write))
@attached(
    extension, conformances: Decodable, Mappable, _GeneratedModel, names: named(init), named(_describe),
    named(_hasNamedCases), named(_case))
public macro Mappable(
    keys: KeyStyle = .asWritten, tag: String? = nil, content: String? = nil, untagged: Bool = false, writes: Bool
) =
    #externalMacro(module: "StreamDecodeMacros", type: "MappableMacro")

/// Says where a property of a `@Mappable` type is in the JSON, or what a case is called there.
///
/// On a `let` whose value is a literal or a case it makes a constant. That is always written, and in reading it may be
/// absent but may have no other value.
///
/// - Parameters:
///   - paths: Each a ``JSONPath`` without wildcards, or `""` for a model whose keys lie in this object. The first that can
///     be read is taken, and the first is written. For a case they are its names.
///   - date: How the property's dates are read and written, also in an optional or a collection.
///   - defaultValue: The value for a key that is absent. A macro cannot see the property's type, so write `Size.small`
///     and not `.small`.
@attached(peer)
public macro From(_ paths: String..., date: DateStrategy? = nil, default defaultValue: Any? = nil) =
    #externalMacro(module: "StreamDecodeMacros", type: "MarkerMacro")

/// Gives a property one key, which is taken as it stands even if it has a dot or a bracket.
@attached(peer)
public macro From(key: String, date: DateStrategy? = nil, default defaultValue: Any? = nil) =
    #externalMacro(module: "StreamDecodeMacros", type: "MarkerMacro")

/// Names a case by a number. Any of them is read, and the first is written.
@attached(peer)
public macro From(_ number: Int, _ others: Int...) = #externalMacro(module: "StreamDecodeMacros", type: "MarkerMacro")

/// Names a case by a Boolean.
@attached(peer)
public macro From(_ boolean: Bool) = #externalMacro(module: "StreamDecodeMacros", type: "MarkerMacro")

/// Keeps a property of a `@Mappable` type out of the JSON. It needs an initial value, unless it is an optional `var`.
@attached(peer)
public macro Unmapped() = #externalMacro(module: "StreamDecodeMacros", type: "MarkerMacro")

/// Marks the case of a `@Mappable` enum that takes every name or tag that no other case has.
///
/// A payload of the names' own type, such as `String`, keeps that name. Any other, such as ``RawJSON``, is read from the
/// enum's whole value, but for the keys that a model around it reads. A case without a payload cannot be written.
///
/// One with a payload can be written only if that has a name or tag which belongs to no other case.
@attached(peer)
public macro Otherwise() = #externalMacro(module: "StreamDecodeMacros", type: "MarkerMacro")
#endif

#if MACROS
/// How `@Mappable` spells the name of a property or case in JSON.
@nonexhaustive public enum KeyStyle: Sendable {
    /// As it is in Swift.
    case asWritten
    /// As `JSONEncoder`'s `.convertToSnakeCase` does: `placeID` is `place_id`.
    case snakeCase
}
#endif

#if MACROS
/// What `@Mappable` writes for a property that is nil.
@nonexhaustive public enum NullStyle: Sendable {
    /// Nothing, so that its key is absent.
    case omitted
    /// Its key, with `null`. The outer nil of a `String??` stands for an absent key, and is still left out.
    case written
}
#endif
