/// Reads a plain object, or the exact name of a case, without a `Mapper`.
///
/// Generated code sets nothing on a mapper, so there is no state to clear away after it.
final class GeneratedDecoder<Model: _GeneratedModel>: MappableDecoder<Model> {
    private let calls: CompiledCalls<Model> = Model._compiledCalls as? CompiledCalls<Model> ?? CompiledCalls()
    private let hasNamedCases: Bool = Model._hasNamedCases

    /// Empty unless its keys alone say what it asks for in its own object.
    private let declaredKeys: DeclaredKeys = {
        let outline = _Outline(of: Model.self)
        return DeclaredKeys(outline.listsAllReads && outline.choice == nil ? outline.keys : [])
    }()

    override func open(_ object: Node, for audit: KeyAudit) throws {
        try isRead(byDeclaredKeys: object) ? declaredKeys.ask(in: object, for: audit) : super.open(object, for: audit)
    }

    override func make(_ node: Node) throws -> Model {
        guard isRead(byDeclaredKeys: node) else { return try super.make(node) }
        var reader = _PropertyReader(plain: node.forMapper)
        defer { extendLifetime(node) }
        return try Model(_from: &reader)
    }

    @inline(__always)
    private func isRead(byDeclaredKeys node: Node) -> Bool {
        !declaredKeys.isEmpty && isPlain && needsNoMapper(node.removing(.isInspected)) && node.keyTrace == nil
    }

    override func read(_ node: Node) throws -> Model {
        if hasNamedCases { return try read(name: node) }
        @inline(__always) func make(_ node: Node) throws -> Model {
            guard needsNoMapper(node) else { return try read(unusual: node) }
            var reader = _PropertyReader(plain: node.forMapper)
            return try Model(_from: &reader)
        }
        defer { extendLifetime(node) }
        return try read(node, making: make)
    }

    override func elements(of array: Node) throws -> [Model]? {
        var models = [Model]()
        return try append(plain: array.children, in: array, to: &models) ? models : nil
    }

    override func append(_ elements: EventView.Siblings, from first: Node, to models: inout [Model]) throws -> Bool {
        try append(plain: elements, in: first, to: &models)
    }

    /// - Parameter run: Any value of the run that has the elements, under their rules.
    @inline(__always)
    private func append(plain siblings: EventView.Siblings, in run: Node, to models: inout [Model]) throws -> Bool {
        let first = run.at(siblings.index)
        guard needsNoPreparation(first), needsNoMapper(first) else { return false }
        try run.checkStack()
        var elements = PlainElements(siblings, first: first.asModel(self).forMapper)
        defer { extendLifetime(run) }
        while true {
            do {
                try calls.append(&elements, &models)
                guard elements.take() else { return true }
                try append(unusual: run.at(elements.index), to: &models)
            } catch {
                try recover(run.at(elements.index), as: .element, from: error) { models.append($0) }
            }
        }
    }

    @inline(__always)
    private func needsNoMapper(_ node: Node) -> Bool { Members.isPlain(node) && node.context.modelState == nil }

    @inline(never)
    private func read(unusual node: Node) throws -> Model {
        guard node.kind == .object, node.context.modelState == nil else { return try make(node) }
        let map = try Mapper(node)
        var reader = _PropertyReader.reading(map)
        defer { reader.finish(map) }
        return try Model(_from: &reader)
    }

    @inline(never)
    private func append(unusual element: Node, to models: inout [Model]) throws { models.append(try read(element)) }

    @inline(never)
    private func read(name node: Node) throws -> Model {
        guard isPlain, let name = String.exact(node.token) else { return try super.read(node) }
        return try calls.makeCase(name) { try super.read(node) }
    }
}

/// Steps through an array that fits the window, with one reader for all its plain objects.
///
/// The caller keeps the array's node alive.
@usableFromInline
struct PlainElements: ~Copyable {
    @usableFromInline var reader: _PropertyReader
    @usableFromInline let total: Int
    private var rest: EventView.Siblings
    /// The index of the element that was taken last.
    private(set) var index: Int

    /// - Parameter first: The first element, as `_PropertyReader.init(plain:)` takes it.
    @inline(__always)
    init(_ elements: EventView.Siblings, first: Node) {
        self.reader = _PropertyReader(plain: first)
        (self.total, self.rest, self.index) = (elements.count, elements, first.index)
    }

    /// Moves the reader to the next element, if there is one and it is plain.
    @usableFromInline
    mutating func takePlain() -> Bool {
        rest.count > 0 && reader.move(toPlainObjectAt: rest.index) && take()
    }

    /// Returns false at the end.
    @inline(__always)
    mutating func take() -> Bool {
        guard let next = rest.next() else { return false }
        index = next
        return true
    }
}
