#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A place in a JSON document, spelled with the keys as the file has them.
///
/// | Spelling | Meaning |
/// |---|---|
/// | `""` | The root |
/// | `"data.items"` | A key inside a key |
/// | `"rows[2]"` | An array element. Its index may also follow a dot, in backquotes |
/// | `"[*].city"` | `city` in every element |
/// | `"regions.*"` | Every member of an object |
/// | `#"["a.b"].c"#` | A key that holds punctuation |
///
/// A `String` interpolated into a literal is always key text, never syntax. A malformed literal does not trap: the
/// call that uses it throws a ``JSONPathError``.
public struct JSONPath: Hashable, Sendable {
    /// One step down into a container.
    @nonexhaustive public enum Component: Hashable, Sendable {
        /// The member with this key.
        case key(String)
        /// The element at this index, from 0.
        case index(Int)
        /// Every element of an array, written `[*]`.
        case anyElement
        /// Every member of an object, written `*`.
        case anyMember
    }

    /// The whole document.
    public static var root: JSONPath { JSONPath([]) }

    /// The steps from the root. Empty for a malformed literal.
    public let components: [Component]
    private let malformation: JSONPathError?

    /// Creates a path from its steps.
    public init(_ components: [Component]) {
        self.components = components
        self.malformation = nil
    }

    /// Parses text in path syntax.
    public init(parsing text: String) throws {
        self.init(stringLiteral: text)
        try validate()
    }

    init(pieces: [JSONPathParser.Piece]) {
        do {
            var parser = JSONPathParser(pieces)
            self.init(try parser.parse())
        } catch {
            self.init(malformation: error)
        }
    }

    private init(malformation: JSONPathError) {
        self.components = []
        self.malformation = malformation
    }

    var isRoot: Bool { components.isEmpty && malformation == nil }

    func validate() throws(JSONPathError) {
        if let malformation { throw malformation }
    }

    /// Throws unless the path is well formed and names a single value.
    func validateSingle(advice: String) throws {
        try validate()
        if components.contains(where: \.isWildcard) {
            throw JSONPathError(path: description, reason: "a wildcard matches many values. \(advice)")
        }
    }

    /// The path with only the start of any very long key, so that it is cheap to print and to hash.
    var abbreviated: JSONPath {
        JSONPath(
            components.map { step in
                guard case .key(let key) = step, key.utf8.count > 256 else { return step }
                return .key(String(decoding: key.utf8.prefix(256), as: UTF8.self) + "…")
            })
    }

    /// The path as a message names it.
    var placeName: String { components.isEmpty ? "the root" : description }
}

extension JSONPath.Component {
    var key: String? { if case .key(let key) = self { key } else { nil } }

    var isWildcard: Bool {
        switch self {
        case .anyElement, .anyMember: true
        case .key, .index: false
        }
    }

    func matches(_ step: JSONPath.Component) -> Bool {
        switch (self, step) {
        case (.anyElement, .index), (.anyMember, .key): true
        default: self == step
        }
    }
}

extension JSONPath: ExpressibleByStringInterpolation {
    /// Builds a path literal, keeping interpolated text apart from syntax.
    public struct StringInterpolation: StringInterpolationProtocol {
        var pieces: [JSONPathParser.Piece] = []

        /// Creates an empty literal.
        public init(literalCapacity: Int, interpolationCount: Int) {}

        /// Adds path syntax.
        public mutating func appendLiteral(_ literal: String) {
            pieces += literal.unicodeScalars.map(JSONPathParser.Piece.syntax)
        }

        /// Adds key text, whatever punctuation it holds.
        public mutating func appendInterpolation(_ key: some StringProtocol) {
            pieces.append(.text(String(key)))
        }

        /// Adds the digits of an index or a key.
        public mutating func appendInterpolation(_ number: some BinaryInteger) {
            appendLiteral(String(number))
        }
    }

    /// Creates a path from a literal in path syntax.
    public init(stringLiteral value: String) {
        self.init(pieces: value.unicodeScalars.map(JSONPathParser.Piece.syntax))
    }

    /// Creates a path from a literal with interpolated keys and indices.
    public init(stringInterpolation: StringInterpolation) {
        self.init(pieces: stringInterpolation.pieces)
    }
}

extension JSONPath: CustomStringConvertible {
    /// The path in the syntax that ``init(parsing:)`` reads.
    public var description: String {
        if let malformation { return malformation.path }
        var text = ""
        for component in components {
            let separator = text.isEmpty ? "" : "."
            switch component {
            case .key(let key) where Self.isBare(key): text += separator + key
            case .key(let key): text += "[\(key.quotedAsJSON)]"
            case .index(let index): text += "[\(index)]"
            case .anyElement: text += "[*]"
            case .anyMember: text += separator + "*"
            }
        }
        return text
    }

    /// Whether `key` can be printed without quotes.
    private static func isBare(_ key: String) -> Bool {
        !key.isEmpty && !key.withBytes(PathPunctuation.occurs) && !key.unicodeScalars.contains(where: \.needsEscape)
    }
}

/// A path that is malformed, or that the call it was given to cannot use.
public struct JSONPathError: LocalizedError, Hashable, CustomStringConvertible {
    /// The path as it was written.
    public let path: String
    let reason: String

    /// What is wrong with the path.
    public var description: String { "Cannot use the path \(path.quotedAsJSON): \(reason)" }

    /// The same text as ``description``.
    public var errorDescription: String? { description }
}
