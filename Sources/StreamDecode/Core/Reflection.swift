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

    /// Whether a key type is the `CodingKeys` of some other type than the value's own and its superclasses.
    static func areForeign(_ keys: any CodingKey.Type, to value: Any) -> Bool {
        let name = qualifiedName(of: keys)
        guard name.count > 2, name.last == "CodingKeys" else { return false }
        return !mirrors(of: value).contains { qualifiedName(of: $0.subjectType) == Array(name.dropLast()) }
    }

    static func isFoundationClass(_ type: Any.Type) -> Bool {
        type is AnyClass && qualifiedName(of: type).first == "Foundation"
    }

    /// The parts of a name, without the anonymous ones that private and local types have.
    private static func qualifiedName(of type: Any.Type) -> [Substring] {
        String(reflecting: type).split(separator: ".").filter { !$0.hasPrefix("(unknown context") }
    }
}
