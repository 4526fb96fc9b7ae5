/// Code that is compiled in a model's module, for that model. The library's generic code would look up metadata for each
/// array and optional, and move each element through a temporary.
@usableFromInline
struct CompiledCalls<Model: _GeneratedModel> {
    /// Appends elements until one throws or is not plain.
    @usableFromInline let append: (inout PlainElements, inout [Model]) throws -> Void
    @usableFromInline let makeCase: (_ name: String, _ otherwise: () throws -> Model) throws -> Model

    @inlinable @inline(always)
    init() {
        self.append = { elements, models in
            models.reserveCapacity(elements.total)
            while elements.takePlain() { models.append(try Model(_from: &elements.reader)) }
        }
        self.makeCase = { name, otherwise in try Model(_name: name) ?? otherwise() }
    }
}
