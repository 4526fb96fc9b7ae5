// Reads an enum whose case only the shape of the value shows.
extension Mapper {
    /// The first of several cases that reads the model's value exactly, or else the first that converts it.
    ///
    ///     self = try map.firstCase({ .number(try $0.from("")) }, { .text(try $0.from("")) })
    ///
    /// If none can read it, the error says why each has failed.
    ///
    /// - Parameters:
    ///   - cases: Each reads one case from the mapper that it is given.
    ///   - line: It tells this call from others, so that a nested value is not tried twice.
    public func firstCase<Model: Decodable>(_ cases: (Mapper) throws -> Model..., line: Int = #line) throws -> Model {
        guard !node.isOpen else { throw NotArrived() }
        let decoder = node.context.decoders.decoder(for: Model.self)
        let all = CaseTrials.Cases(decoder: decoder, line: line, count: cases.count) { "case \($0 + 1)" }
        return try CaseTrials.first(of: all, at: node) { index, _, value in try cases[index](Mapper(value)) }
    }

    /// The same for `@Mappable(untagged: true)`.
    ///
    /// - Parameters:
    ///   - name: The name of the case at a place in the declaration.
    ///   - read: Reads that case.
    public func _firstCase<Model: _GeneratedModel>(
        name: @escaping (Int) -> String, read: (Int, inout _PropertyReader) throws -> Model?
    ) throws -> Model {
        func make(_ index: Int, from value: Node) throws -> Model? {
            let map = try Mapper(value)
            var reader = _PropertyReader.reading(map)
            defer { reader.finish(map) }
            return try read(index, &reader)
        }
        let shapes = CaseShapes.of(Model.self).with(\.shapes)
        guard !node.isOpen else {
            // A snapshot shows a case only if no other could take its place when more has arrived.
            let fitting = shapes.indices.filter { shapes[$0]?.fits(kindOf: node) == true }
            node.tellSnapshot(.wholeTag)
            guard fitting.count == 1, let model = try make(fitting[0], from: node) else { throw NotArrived() }
            node.tellSnapshot(.onlyCase)
            return model
        }
        let cases = CaseTrials.Cases(
            decoder: node.context.decoders.decoder(for: Model.self), count: shapes.count, name: name)
        return try CaseTrials.first(of: cases, at: node) { index, round, value in
            try round != .exact || shapes[index]?.fits(value) == true ? make(index, from: value) : nil
        }
    }
}
