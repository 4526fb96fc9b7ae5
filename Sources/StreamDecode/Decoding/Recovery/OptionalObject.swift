/// The object that an optional is being read from. Defaults could make a model out of any object, so one that has keys
/// and none of the model's is nil instead.
///
/// That is looked into only once a required key is absent. A nested optional may take its place, since by then the
/// model has found a key.
struct OptionalObject {
    /// Negative if there is none.
    fileprivate(set) var index: Int = -1
    fileprivate var decoder: TypeCache.Reference<AnyTypeDecoder>?
    fileprivate var isForeign: Bool = false

    func isMarked(_ object: Node, for type: AnyTypeDecoder) -> Bool {
        index == object.index && decoder?.object === type
    }

    /// Passes the mark of a string on to the JSON in it.
    static func pass(from string: Node, to embedded: Node) {
        var mark = string.context.optionalObject
        mark.index = mark.index == string.index ? embedded.index : -1
        embedded.context.optionalObject = mark
    }

    /// Throws the error of strict mode if the property's object is such a one.
    static func refuseIfForeign(lacking property: WantedValue) throws {
        let (object, context) = (property.owner, property.owner.context)
        guard context.optionalObject.index == object.index, object.leniency.contains(.fillsMissing),
            object.kind == .object, !property.hasOwnRules
        else { return }
        var found = context.optionalObject
        if !found.isForeign {
            context.optionalObject = OptionalObject()
            guard let decoder = found.decoder?.object, try !object.isEmptyContainer(),
                try decoder.findsNoKey(in: object)
            else { return }
            found.isForeign = true
            context.optionalObject = found
        }
        throw property.error
    }
}

extension Node {
    /// Call it before the value at `index` is read for an optional. An error must then go to `forgives`.
    ///
    /// Nothing is done after the read, which would take stack at each level of a recursive model.
    @inline(__always)
    func markOptional(_ type: (some Decodable).Type, at index: Int) {
        if !leniency.union(innerLeniency).isDisjoint(with: .fillsMissing) { context.markOptional(type, at: index) }
    }
}

extension RunContext {
    @inline(never)
    fileprivate func markOptional(_ type: (some Decodable).Type, at index: Int) {
        optionalObject = OptionalObject(index: index, decoder: decoders.with(type) { TypeCache.Reference($0) })
    }
}

extension AnyTypeDecoder {
    /// Whether the optional is nil because its object was foreign. That is reported.
    @inline(never)
    final func forgives(foreign node: Node, after error: any Error) -> Bool {
        let found = node.context.optionalObject
        node.context.optionalObject = OptionalObject()
        guard found.index == node.index, found.isForeign, node.session.isRepairable(error) else { return false }
        node.report(.defaulted, expected: name, action: Default.nil.action, after: error)
        return true
    }
}
