/// Reads a plain object without a `Mapper`.
class GeneratedDecoder<Model: _GeneratedModel>: MappableDecoder<Model> {
    private let arrays: ArrayMaker<Model> = Model._arrayMaker as? ArrayMaker<Model> ?? ArrayMaker()

    override func read(_ node: Node) throws -> Model {
        @inline(__always) func make(_ node: Node) throws -> Model {
            guard Members.isPlain(node), node.context.modelState == nil else { return try self.make(node) }
            // Generated code sets nothing on a mapper, so there is no state to clear away afterwards.
            var reader = _PropertyReader(plain: node.forMapper)
            return try Model(_from: &reader)
        }
        defer { extendLifetime(node) }
        return try read(node, making: make)
    }

    override func array(upTo capacity: Int, filledBy fill: (inout ArrayRoom<Model>) throws -> Void) throws -> [Model] {
        try arrays.make(capacity, fill)
    }
}
