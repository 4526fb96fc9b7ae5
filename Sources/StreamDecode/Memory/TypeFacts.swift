/// What `Mirror` tells only of an instance.
///
/// Invariant, from Swift's stable ABI: a type's metadata starts with a word that gives its kind.
enum TypeKind {
    /// False for an optional.
    static func isEnum(_ type: Any.Type) -> Bool { unsafeBitCast(type, to: UnsafePointer<UInt>.self).pointee == 0x201 }
}
