import StreamDecode

/// Takes a surveyed shape to its types. The shape is changed on the way.
struct ModelDraft {
    private var root: Shape
    private let isLenient: Bool
    private let options: ModelOptions
    /// The path of the records, ending with a wildcard, if the root is a document that has some.
    private let recordPath: [JSONPath.Component]?
    /// Whether the records are of the type of an object around them, and of no other.
    private let isRecursive: Bool
    /// Nil for rows, which become objects only later.
    private var recordNoun: String?

    init(_ root: Shape, records: RecordPlace?, isLenient: Bool, options: ModelOptions) {
        let path = records?.path ?? []
        let (around, record) = (Self.shapes(along: path, in: root).dropLast().compactMap(\.object), records?.record)
        self.root = root
        (self.isLenient, self.options) = (isLenient, options)
        self.recordPath = records?.path
        self.isRecursive = around.contains { $0 === record?.object } && record?.tally.total == record?.tally[.object]
        if isLenient { root.foldObjectsAmongEmptyArrays() }
        // An envelope that became a variant of something would no longer say what its records are.
        root.shareTypes(except: around.filter { $0 !== record?.object })
        let object = recordObject
        self.recordNoun = Occurrence.all(in: root).first { $0.object === object }?.commonestNoun
    }

    /// Makes enums of the objects that have a tag. Only then is `readAgain` called, and once more if a guess was wrong.
    mutating func findVariants(readAgain: ((JSONEvent, Int) -> Void) -> Void) throws {
        var tagKeys: [ObjectIdentifier: String] = [:]
        for object in Occurrence.all(in: root).map(\.object) { tagKeys[ObjectIdentifier(object)] = tagKey(of: object) }
        if case .named(let key) = options.tags, tagKeys.isEmpty {
            throw RunError(
                "'\(key)' is no tag. It must be a string in every object of one place, with up to 200 values.")
        }
        while !tagKeys.isEmpty {
            var survey = VariantSurvey(root, tagKeys: tagKeys)
            readAgain { survey.add($0, at: $1) }
            let withVariants = survey.finish()
            let needless = options.tags == .guessed ? survey.needlessTags : []
            guard !needless.isEmpty else {
                root = withVariants
                return root.shareEqualTypes()
            }
            for object in needless { tagKeys[object] = nil }
        }
    }

    /// Call it last, since no shape can be merged with a row.
    func findRows() {
        root.makeRows()
    }

    var models: SwiftModels { SwiftModels(root: root, types: types, style: options.style) }

    private func tagKey(of object: ObjectShape) -> String? {
        switch options.tags {
        case .guessed: object.tag?.key
        case .named(let key): object.canBeTagged(by: key) ? key : nil
        case .none: nil
        }
    }

    var recordType: String { record.map { types.type(of: $0, isInModel: false, around: [Shape()]) } ?? "JSONValue" }

    /// The root, and the shape after each step as far as there is one.
    private static func shapes(along path: [JSONPath.Component], in root: Shape) -> [Shape] {
        var shapes = [root]
        for step in path {
            guard let child = shapes.last?.children.first(where: { $0.step == step }) else { break }
            shapes.append(child.shape)
        }
        return shapes
    }

    private var record: Shape? {
        guard let recordPath else { return nil }
        // The way ends early at an enum.
        let shapes = Self.shapes(along: recordPath, in: root)
        return shapes.count > recordPath.count || isRecursive ? shapes.last : nil
    }

    private var recordObject: ObjectShape? { record?.withElements.lazy.compactMap(\.object).first }

    private var types: SwiftTypes {
        SwiftTypes(
            root, record: recordObject.flatMap { object in recordNoun.map { (object, $0) } }, isLenient: isLenient,
            options: options)
    }
}
