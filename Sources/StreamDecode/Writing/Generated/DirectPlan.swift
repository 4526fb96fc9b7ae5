/// How a `@Mappable` type is written by a `_DirectWriter`. It is worked out once, from the type's outline.
final class DirectPlan: TypeCache.Entry {
    private static let cache: TypeCache = TypeCache()

    let form: _Outline.Form
    let mayBeSubclassed: Bool
    /// Its keys and those of the models that are flattened into it, each with its text if it is a constant string.
    private let keys: [(bytes: [UInt8], constant: String?)]

    private init(_ type: Any.Type, inside owners: [Any.Type]) {
        let outline = _Outline(of: type)
        let parts =
            owners.contains { $0 == type }
            ? nil : outline.flattened.map { DirectPlan.of($0, inside: owners + [type]).object }
        let keys = outline.keys.map { (Array($0.utf8), outline.constants[$0]) } + (parts ?? []).flatMap(\.keys)
        let hasKeyRules = OwnRules(of: type)?.hasKeyRules == true
        let isSafe =
            outline.types.last == type && !hasKeyRules && parts?.allSatisfy(\.isAlwaysMembers) == true
            && Set(keys.map { String(decoding: $0.0, as: UTF8.self) }).count == keys.count
        (self.form, self.mayBeSubclassed, self.keys) = (isSafe ? outline.form : .general, outline.isOpenClass, keys)
    }

    /// - Parameter owners: The types that this one is flattened into. If it is among them, none of them is direct.
    static func of(_ type: Any.Type, inside owners: [Any.Type] = []) -> TypeCache.Reference<DirectPlan> {
        cache.entry(for: type) { DirectPlan(type, inside: owners) }
    }

    /// Whether the members can follow a tag. They may repeat it only as a constant, which is then left out.
    func fits(besideTag tag: LiteralKey, name: String) -> Bool {
        isAlwaysMembers
            && !keys.contains { $0.bytes.count == tag.count && $0.constant != name && $0.bytes.withBytes(tag.matches) }
    }

    /// Whether every value of the type is an object that its `_write(to:)` fills.
    var isAlwaysMembers: Bool { form == .members && !mayBeSubclassed }
}
