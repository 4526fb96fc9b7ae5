/// All that the library learns from the names that the compiler gives to types and properties.
///
/// Swift has no other way to ask which type a nested type belongs to, which module a type is from, or which property a
/// wrapper's storage stands for. Those names are not promised to stay as they are, so they are parsed only here.
enum Reflection {
    /// The mirror of a value, then those of its superclasses.
    static func mirrors(of value: Any) -> some Sequence<Mirror> {
        sequence(first: Mirror(reflecting: value), next: \.superclassMirror)
    }

    /// `size` for `_size`, which is the storage of a property wrapper.
    static func propertyName(forLabel label: String) -> String {
        label.hasPrefix("_") ? String(label.dropFirst()) : label
    }

    /// The stored properties that one type declares. Those that the compiler adds, as for a lazy one, start with `$`.
    static func propertyNames(in mirror: Mirror) -> [String] {
        mirror.children.compactMap(\.label).map(propertyName).filter { !$0.hasPrefix("$") }
    }

    /// Whether a key type is the `CodingKeys` of another model that the value holds, and so reads by that one's `init(from:)`.
    ///
    /// The keys of any other type are taken for the value's own, since it may have them under an alias.
    static func areForeign(_ keys: any CodingKey.Type, to value: Any) -> Bool {
        let name = words(inNameOf: keys, withGenericArguments: false)
        guard name.last == "CodingKeys", let owner = name.dropLast().last,
            !mirrors(of: value).contains(where: {
                words(inNameOf: $0.subjectType, withGenericArguments: false).last == owner
            })
        else { return false }
        var (held, next) = ([value], 0)
        // Instances may hold one another.
        while next < min(held.count, 256) {
            held += mirrors(of: held[next]).flatMap { $0.children.prefix(256).map(\.value) }
            next += 1
        }
        return held.dropFirst().contains { words(inNameOf: type(of: $0), withGenericArguments: true).contains(owner) }
    }

    static func isFoundationClass(_ type: Any.Type) -> Bool {
        type is AnyClass && String(reflecting: type).hasPrefix("Foundation.")
    }

    /// The identifiers in a qualified name, without the remarks in parentheses that extensions and private types have.
    private static func words(inNameOf type: Any.Type, withGenericArguments: Bool) -> [Substring] {
        var depth = 0
        let name = String(reflecting: type).filter { character in
            if character == "(" || character == "<" && !withGenericArguments { depth += 1 }
            defer { if character == ")" || character == ">" && !withGenericArguments { depth -= 1 } }
            return depth == 0
        }
        return name.split { ".:<>, ".contains($0) }
    }
}

/// An optional of any type.
protocol AnyOptional {
    static var anyNil: Any { get }
}

extension Optional: AnyOptional {
    static var anyNil: Any { Self.none as Any }
}
