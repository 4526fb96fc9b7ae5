extension TypeDecoder {
    /// `resolve` inside a value whose end has not arrived. What more input may yet bring counts as absent.
    @inline(never)
    final func resolve(unfinished asked: WantedValue) throws -> Value? {
        var wanted = asked
        let (snapshot, isAbsent) = (wanted.owner.snapshot, wanted.value == nil && wanted.failure == nil)
        let isPending =
            wanted.failure is NotArrived || wanted.value?.kind == .openString || isAbsent && wanted.owner.isOpen
        if let snapshot, !isPending {
            wanted.changeRules(\.settled)
            return try snapshot.settling(wanted.value ?? wanted.owner) { try resolve(wanted) }
        }
        if isPending {
            if wanted.role == .element || wanted.role == .key { return nil }
            guard wanted.role == .property else { throw NotArrived() }
            (wanted.value, wanted.failure) = (nil, nil)
            // The keys that would show the object to be the model's may be still to come.
            wanted.owner.context.optionalObject = OptionalObject()
        }
        wanted.changeRules { $0.removing(.isUnfinished) }
        return try resolve(wanted)
    }
}
