/// What applies to the keys of the model that is being written.
struct KeyMode: BitwiseCopyable {
    /// Whether they are written as the model gives them, and so can take the quick way.
    var isDirect: Bool
    /// Whether the model, or one around it, has key rules with a path.
    var hasScopedRules: Bool = false
}

extension EncodingSession {
    /// Changes the mode for a model of this type.
    @inline(__always)
    func applyKeyRules(of type: TypeCache.Reference<AnyTypeEncoder>) {
        if !keyMode.isDirect || type.with(\.hasKeyRules) { changeKeyMode(for: type.object) }
    }

    @inline(never)
    private func changeKeyMode(for type: AnyTypeEncoder) {
        if type.ownRules?.scopedKeyRules.isEmpty == false { keyMode.hasScopedRules = true }
        keyMode.isDirect = !type.hasKeyRules && !keyMode.hasScopedRules && rules.hasDirectKeys && relay == nil
    }
}
