#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// What is known about a type that is written, without naming it.
class AnyTypeEncoder: TypeCache.Entry {
    /// Whether it is read as a model, and not as a collection or one of the library's wrappers.
    final let isModel: Bool
    final let isMapped: Bool
    final let isReversible: Bool
    final let isGenerated: Bool
    /// Whether it is a `Mappable`, a `Deserializable` or `@Lenient`.
    final let isOwnModel: Bool
    /// Whether it is known to be written as a scalar or an array.
    final let isNeverObject: Bool
    final let plan: DirectPlan
    /// As in the plan, where it saves a load.
    final let isAlwaysMembers: Bool
    final let ownRules: OwnRules?
    final let hasKeyRules: Bool
    /// The models that are flattened into it, and have a path that it or another of them has too.
    final let partsWithSharedKeys: [Any.Type]
    /// As `KeyUse.keys`.
    final let readKeys: Set<String>

    init(_ type: Any.Type, isLenient: Bool) {
        func rules(of type: (some CustomizesDecoding).Type) -> OwnRules? {
            TypeDecoders.shared.decoder(for: type).ownRules
        }
        self.isModel = !(type is any HasTypeDecoder.Type)
        self.isMapped = type is any Mappable.Type
        self.isReversible = type is any ReversibleMappable.Type
        let generated = type as? any _GeneratedModel.Type
        self.isGenerated = generated != nil
        self.readKeys = generated.map { KeyUse.of(TypeDecoders.shared.decoder(forAny: $0)).object.keys } ?? []
        self.isOwnModel = isLenient || isMapped || type is any Deserializable.Type
        self.isNeverObject = Self.isNeverObject(type)
        self.plan = DirectPlan.of(type).object
        self.isAlwaysMembers = plan.isAlwaysMembers
        let outline = _Outline(of: type)
        let paths = [outline.paths] + outline.flattened.map { _Outline(of: $0).paths }
        self.partsWithSharedKeys = zip(outline.flattened, paths.dropFirst()).compactMap { part, own in
            paths.count { !Set($0).isDisjoint(with: own) } > 1 ? part : nil
        }
        self.ownRules = (type as? any CustomizesDecoding.Type).flatMap { rules(of: $0) }
        self.hasKeyRules = ownRules?.hasKeyRules == true
    }

    /// - Parameter outer: The types whose raw value it is.
    private static func isNeverObject(_ type: Any.Type, inside outer: [Any.Type] = []) -> Bool {
        func rawType<Wrapper: RawRepresentable>(of type: Wrapper.Type) -> Any.Type { Wrapper.RawValue.self }
        if type is any JSONScalar.Type || type is any SetAlgebra.Type || type is any RangeReplaceableCollection.Type
            || [Date.self, URL.self, UUID.self].contains(where: { $0 == type })
            || (type as? any _GeneratedModel.Type)?._hasNamedCases == true || _Outline(of: type).choice == .scalar
        {
            return true
        }
        guard let wrapper = type as? any RawRepresentable.Type, !outer.contains(where: { $0 == type }) else {
            return false
        }
        return isNeverObject(rawType(of: wrapper), inside: outer + [type])
    }
}
