import StreamDecode

/// Reads a file's events into a `Shape`, in bounded memory.
struct ShapeSurvey {
    private struct OpenContainer {
        let shape: Shape
        let offset: Int
        let isObject: Bool
        var count: Int = 0
        /// In an object: the shape of the value that comes next, and the hash of its key.
        var next: Shape?
        var keyHash: UInt64 = 0
        var isKeyRepeated: Bool = false
        var signature: Signature = Signature()
        /// In an array: the form of the first element that has one.
        var elementForm: UInt64?
        /// Where this object's part of `strings` starts.
        let firstString: Int
    }

    /// Past these, keys are taken for data whatever they look like, which is what bounds the memory.
    private static let maxShapes: Int = 20_000
    private static let maxFields: Int = 1000
    private static let maxKeyBytes: Int = 200
    private static let maxTags: Int = 10_000
    private static let maxPlaces: Int = 10_000
    private static let maxPlacesInRow: Int = 64

    private let collectsWords: Bool

    private let root: Shape = Shape()
    private var open: [OpenContainer] = []
    /// The strings of the open objects that may be tags.
    private var strings: [(field: Shape, text: String)] = []
    private var shapeCount: Int = 1
    private var tagCount: Int = 0
    private var placeCount: Int = 0
    private var lastOffset: Int = 0
    /// Set once folding makes no more room. From then on, containers in new places are passed over.
    private var isFull: Bool = false
    private var unreadDepth: Int = 0

    init(collectsWords: Bool = false) {
        self.collectsWords = collectsWords
    }

    mutating func add(_ event: JSONEvent, at offset: Int) {
        lastOffset = offset
        guard unreadDepth == 0 else { return unreadDepth += event.depthChange }
        if shapeCount > Self.maxShapes { foldWidestObjects() }
        switch event {
        case .key(let key): add(key: key)
        case .endObject, .endArray: close(at: offset)
        default: add(value: event, at: offset)
        }
    }

    /// The shape of every top-level value, once the guesses that need all of the input have been made.
    mutating func finish() -> Shape {
        // The input may have been cut, and only a container that has ended has a size.
        while !open.isEmpty { close(at: lastOffset) }
        root.foldDataKeys()
        root.foldRecursion()
        return root
    }

    private mutating func add(value event: JSONEvent, at offset: Int) {
        let shape = nextShape()
        if isFull, event == .startObject && shape.object == nil || event == .startArray && shape.element == nil {
            unreadDepth = 1
            return shape.tally.addUnread()
        }
        if let array = open.last, !array.isObject { add(event, toPlace: array.count - 1, of: array.shape.current) }
        let kind = tally(event, in: shape)
        if kind == .object {
            if shape.object == nil { (shape.object, shapeCount) = (ObjectShape(), shapeCount + 1) }
            shape.object?.count += 1
        }
        guard kind != .object, kind != .array else {
            return open.append(
                OpenContainer(shape: shape, offset: offset, isObject: kind == .object, firstString: strings.count))
        }
        if case .string(let text) = event, shape.evidence != nil, open.last?.isObject == true,
            open.last?.isKeyRepeated == false
        {
            strings.append((shape, text))
        }
        noteInParent(form: kind == .null ? nil : UInt64((kind == .integer ? .fraction : kind).rawValue) + 1)
    }

    @discardableResult
    private func tally(_ event: JSONEvent, in shape: Shape) -> Tally.Kind {
        if collectsWords, case .string(let text) = event { shape.vocabulary.add(text) }
        return shape.tally.add(event)
    }

    private mutating func add(_ event: JSONEvent, toPlace index: Int, of array: Shape) {
        // The first array says how many places there are.
        if array.places?.count == index, array.tally[.array] == 1, index < Self.maxPlacesInRow,
            placeCount < Self.maxPlaces
        {
            array.places?.append(Shape())
            placeCount += 1
        }
        guard let places = array.places else { return }
        guard index < places.count else { return dropPlaces(of: array) }
        tally(event, in: places[index].current)
    }

    private mutating func dropPlaces(of array: Shape) {
        placeCount -= array.places.take()?.count ?? 0
    }

    private mutating func nextShape() -> Shape {
        guard let last = open.indices.last else { return root }
        open[last].count += 1
        if let field = open[last].next { return field.current }
        let array = open[last].shape.current
        if let element = array.element { return element }
        let element = makeShape()
        array.element = element
        return element
    }

    private mutating func add(key: String) {
        let last = open.count - 1
        guard let object = open[last].shape.current.object else { return }
        var field = object.field(key)
        if field == nil, object.fieldCount >= Self.maxFields || key.utf8.count > Self.maxKeyBytes {
            object.foldFields()
            field = object.member
        }
        let next = field ?? makeShape()
        if field == nil { object.addField(key, next) }
        open[last].isKeyRepeated = !next.tally.addPresence(inObjectAt: open[last].offset)
        (open[last].next, open[last].keyHash) = (next, Signature.hash(of: key))
    }

    private mutating func close(at offset: Int) {
        let container = open.removeLast()
        container.shape.current.tally.addContainer(bytes: offset + 1 - container.offset, children: container.count)
        if !container.isObject, container.shape.current.places?.count != container.count {
            dropPlaces(of: container.shape.current)
        }
        guard container.isObject else { return noteInParent(form: container.elementForm.map { $0 + 8 }) }
        while strings.count > container.firstString {
            let (field, text) = strings.removeLast()
            add(tag: text, to: field.current, of: container.signature)
        }
        noteInParent(form: 1)
        if let last = open.indices.last, open[last].isObject {
            open[last].signature.add(keyHash: open[last].keyHash, holding: container.signature)
        }
    }

    /// - Parameter form: A number for the value's kind and the depth of its arrays. Null and `[]` have none.
    private mutating func noteInParent(form: UInt64?) {
        guard let last = open.indices.last else { return }
        guard open[last].isObject else { return open[last].elementForm = open[last].elementForm ?? form }
        open[last].signature.add(keyHash: open[last].keyHash, form: 0)
        if let form { open[last].signature.add(keyHash: open[last].keyHash, form: form) }
    }

    private mutating func add(tag: String, to field: Shape, of signature: Signature) {
        let before = field.evidence?.tagCount ?? 0
        if field.evidence?.add(tag, of: signature) == false { field.evidence = nil }
        tagCount += (field.evidence?.tagCount ?? 0) - before
        if tagCount > Self.maxTags { dropUnlikeliestTags() }
    }

    private mutating func makeShape() -> Shape {
        shapeCount += 1
        return Shape()
    }

    /// Folds the objects with the most keys until there is room again.
    private mutating func foldWidestObjects() {
        while true {
            let objects = Occurrence.all(in: root).map(\.object)
            shapeCount = objects.reduce(objects.count + root.withElements.count { _ in true }) {
                $1.children.reduce($0) { $0 + $1.shape.withElements.count { _ in true } }
            }
            guard shapeCount > Self.maxShapes / 2 else { return }
            guard let widest = objects.map(\.fieldCount).max(), widest > 0 else {
                return (shapeCount, isFull) = (0, true)
            }
            for object in objects where object.current.fieldCount * 2 > widest { object.current.foldFields() }
        }
    }

    /// Keeps the fields with a tag's usual name, and then those with the fewest strings.
    private mutating func dropUnlikeliestTags() {
        let fields = Occurrence.all(in: root).flatMap(\.object.fields).compactMap { key, field in
            field.evidence.map { (field: field, rank: $0.tagCount + (TagEvidence.isUsualName(key) ? 0 : Self.maxTags)) }
        }
        tagCount = 0
        for (field, _) in fields.sorted(by: { $0.rank < $1.rank }) {
            if tagCount > Self.maxTags * 3 / 4 { field.evidence = nil }
            tagCount += field.evidence?.tagCount ?? 0
        }
    }
}
