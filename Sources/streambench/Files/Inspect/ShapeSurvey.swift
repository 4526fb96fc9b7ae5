import StreamDecode

/// Reads a file's events into a `Shape`, in bounded memory.
struct ShapeSurvey {
    private struct OpenContainer {
        let shape: Shape
        let offset: Int
        var count: Int = 0
        /// In an object, the shape of the value that comes next.
        var next: Shape?
    }

    /// Past these, keys are taken for data whatever they look like, which is what bounds the memory.
    private static let maxShapes: Int = 20_000
    private static let maxFields: Int = 1000
    private static let maxKeyBytes: Int = 200

    private let root: Shape = Shape()
    private var open: [OpenContainer] = []
    private var shapeCount: Int = 1
    /// Where the current event is.
    private var offset: Int = 0

    mutating func add(_ events: DecodedStream<JSONEvent>) throws {
        while let event = try events.next() {
            offset = events.byteOffset
            add(event)
        }
    }

    /// Adds a top-level value that is already decoded. Its keys come in sorted order, and its size is an estimate.
    mutating func add(_ value: JSONValue) {
        offset += value.stringValue?.utf8.count ?? 4
        switch value {
        case .null: add(JSONEvent.null)
        case .bool(let bool): add(JSONEvent.bool(bool))
        case .number(let number): add(JSONEvent.number(number))
        case .string(let text): add(JSONEvent.string(text))
        case .array(let elements):
            add(.startArray)
            for element in elements { add(element) }
            add(.endArray)
        case .object(let members):
            add(.startObject)
            for (key, member) in members.sorted(by: { $0.key < $1.key }) {
                offset += key.utf8.count
                add(.key(key))
                add(member)
            }
            add(.endObject)
        }
    }

    /// The shape of every top-level value, once the guesses that need all of the input have been made.
    func finish() -> Shape {
        root.foldDataKeys()
        root.foldRecursion()
        return root
    }

    private mutating func add(_ event: JSONEvent) {
        switch event {
        case .startObject: open.append(OpenContainer(shape: note(.object), offset: offset))
        case .startArray: open.append(OpenContainer(shape: note(.array), offset: offset))
        case .endObject, .endArray: close()
        case .key(let key): note(key: key)
        case .string(let text): note(text: text)
        case .number(let number): note(number)
        case .bool(let value): sample(String(value), in: note(.bool))
        default: note(.null)
        }
    }

    private mutating func note(text: String) {
        let shape = note(.string)
        sample(JSONValue.string(text.shortened).description, in: shape)
        guard !shape.hasWords, Int(text) == nil else { return }
        let isFraction = text.utf8.allSatisfy { "0123456789+-.eE".utf8.contains($0) } && Double(text) != nil
        if isFraction { shape.hasFractionInText = true } else { shape.hasWords = true }
    }

    @discardableResult
    private mutating func note(_ kind: Shape.Kind) -> Shape {
        var shape = root
        if let parent = open.last {
            open[open.count - 1].count += 1
            shape = parent.next?.current ?? parent.shape.current.element ?? makeShape()
            if parent.next == nil { parent.shape.current.element = shape }
        }
        shape[kind] += 1
        return shape
    }

    private mutating func note(_ number: JSONNumber) {
        let digits = number.description.utf8
        let isInteger = digits.allSatisfy { 0x30...0x39 ~= $0 || $0 == UInt8(ascii: "-") }
        let fits = isInteger ? number.intValue != nil : number.doubleValue != nil
        let shape = note(!fits ? .hugeNumber : isInteger ? .integer : .fraction)
        if isInteger, digits.count > 15 { shape.hasWideInteger = true }
        sample(number.description.shortened, in: shape)
    }

    private mutating func note(key: String) {
        if shapeCount > Self.maxShapes { shrink() }
        let object = open[open.count - 1]
        let shape = object.shape.current
        var field = shape.field(key)
        if field == nil, shape.fields.count >= Self.maxFields || key.utf8.count > Self.maxKeyBytes {
            shape.foldFields()
            field = shape.member
        }
        let next = field ?? makeShape()
        if field == nil { shape.addField(key, next) }
        // A key that one object has twice must not make up for an object that lacks it.
        if next.lastObjectOffset != object.offset { next.presence += 1 }
        next.lastObjectOffset = object.offset
        open[open.count - 1].next = next
    }

    private mutating func close() {
        let container = open.removeLast()
        let shape = container.shape.current
        shape.bytes += offset + 1 - container.offset
        shape.longest = max(shape.longest, container.count)
    }

    private func sample(_ text: @autoclosure () -> String, in shape: Shape) {
        if shape.sample == nil || shape.sample == "\"\"" { shape.sample = text() }
    }

    private mutating func makeShape() -> Shape {
        shapeCount += 1
        return Shape()
    }

    /// Folds the objects with the most keys until there is room again.
    private mutating func shrink() {
        while true {
            let shapes = root.descendants
            shapeCount = shapes.count
            guard shapeCount > Self.maxShapes / 2 else { return }
            guard let widest = shapes.map(\.fields.count).max(), widest > 0 else { return shapeCount = 0 }
            for shape in shapes where shape.current.fields.count * 2 > widest { shape.current.foldFields() }
        }
    }
}

extension String {
    fileprivate var shortened: String {
        let start = unicodeScalars.prefix(36)
        return String(start) + (start.endIndex == endIndex ? "" : "…")
    }
}
