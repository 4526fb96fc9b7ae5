/// What `Mirror` tells only of an instance.
///
/// Invariant, from Swift's stable ABI: a type's metadata starts with a word that gives its kind.
enum TypeKind {
    /// False for an optional.
    static func isEnum(_ type: Any.Type) -> Bool { unsafeBitCast(type, to: UnsafePointer<UInt>.self).pointee == 0x201 }
}

extension CodingKey {
    /// The name of the enum case, whatever its raw value. Nil for a key that is no enum, or without reflection data.
    ///
    /// `Mirror` has no label for a case without a payload, and printing a key gives its raw value. So this asks the
    /// function of the runtime that `print` asks for other enums.
    var caseName: String? { enumCaseName(self).map { String(cString: $0) } }
}

@_silgen_name("swift_EnumCaseName")
private func enumCaseName<Value>(_ value: Value) -> UnsafePointer<CChar>?
