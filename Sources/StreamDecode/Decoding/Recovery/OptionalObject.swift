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
    /// Reads this value for an optional, of any kind of model. `recover` decides what becomes of one that cannot be read.
    ///
    /// Nothing is done after a read that succeeds, since that would take stack at each level of a recursive model.
    @inline(__always)
    func decodeOptional<Value: Decodable>(orElse recover: (any Error) throws -> Value?) throws -> Value? {
        @inline(__always) func read() throws -> Value { try decode(Value.self) }
        return try decodeOptional(by: read, orElse: recover)
    }

    @inline(__always)
    func decodeOptional<Value: Decodable>(by read: () throws -> Value, orElse recover: (any Error) throws -> Value?)
        throws -> Value?
    {
        if !leniency.union(innerLeniency).isDisjoint(with: .fillsMissing) {
            context.markOptional(Value.self, at: index)
        }
        do { return try read() } catch {
            return isForeign(to: Value.self, after: error) ? nil : try recover(error)
        }
    }

    /// Whether the optional is nil because its object has none of the model's keys. That is reported.
    @inline(never)
    private func isForeign(to type: (some Decodable).Type, after error: any Error) -> Bool {
        let found = context.optionalObject
        context.optionalObject = OptionalObject()
        guard found.index == index, found.isForeign, session.isRepairable(error) else { return false }
        report(.defaulted, expected: context.decoders.decoder(for: type).name, action: Default.nil.action, after: error)
        return true
    }
}

extension RunContext {
    @inline(never)
    fileprivate func markOptional(_ type: (some Decodable).Type, at index: Int) {
        optionalObject = OptionalObject(index: index, decoder: decoders.with(type) { TypeCache.Reference($0) })
    }
}

// A `Mapper` makes nil of an optional that is malformed. A value such as 19.99 for an `Int` is not malformed: it has a
// meaning, and a nil would lose it. Recovery tries many ways and keeps only the first error, so the session takes a note.
extension Node {
    /// Returns the error for a value that cannot be read without a loss or a guess.
    func refusingLoss(with error: any Error) -> any Error {
        session.refusedLoss = byteOffset
        return error
    }

    /// Whether this value, which has just failed, was refused for that reason or holds one that was.
    var holdsRefusedLoss: Bool {
        guard let offset = session.refusedLoss, offset >= byteOffset else { return false }
        return offset == byteOffset || context.origin == nil && offset < (try? endOffset()) ?? .max
    }
}
