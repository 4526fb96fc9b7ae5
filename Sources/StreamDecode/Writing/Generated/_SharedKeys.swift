/// The keys of the models that share an object, for the question whether a `_DirectWriter` can write it. That writer cannot
/// go back, so a dictionary or an enum in the object is asked first. Only generated code uses it.
public struct _SharedKeys {
    private let model: TypeCache.Reference<DirectPlan>
    /// That of the payload, if the model is an enum.
    private var payload: TypeCache.Reference<DirectPlan>?

    init(of plan: DirectPlan) { self.model = TypeCache.Reference(plan) }

    func contains(_ key: String) -> Bool {
        model.with { $0.ownKeys.contains(key) } || payload?.with { $0.ownKeys.contains(key) } == true
    }

    /// Whether a flattened value needs the general writer.
    public func clash<Part: Encodable>(with part: Part) -> Bool {
        TypeEncoders.reference(for: Part.self).with { !$0.isAlwaysMembers && $0.clashes(part, with: self) }
    }

    /// The same for a payload beside its tag.
    public func clash<Payload: Encodable>(with part: Payload, besideTag key: StaticString, name: String?) -> Bool {
        let plan = TypeEncoders.reference(for: Payload.self).with(\.plan)
        var keys = self
        keys.payload = payload ?? TypeCache.Reference(plan)
        return !plan.fits(besideTag: PaddedKey(key).literal, name: name) || keys.clash(with: part)
    }
}
