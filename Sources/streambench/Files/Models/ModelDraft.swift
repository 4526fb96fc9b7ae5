import StreamDecode

/// Takes a surveyed shape to its types. The shape is changed on the way.
struct ModelDraft {
    private var root: Shape
    private let isLenient: Bool
    /// The path of the records, ending with a wildcard, if the root is a document that has some.
    private let recordPath: [JSONPath.Component]?
    private var recordNoun: String = ""

    init(_ root: Shape, recordPath: [JSONPath.Component]?, isLenient: Bool) {
        self.root = root
        self.isLenient = isLenient
        self.recordPath = recordPath
        if isLenient { root.foldObjectsAmongEmptyArrays() }
        root.shareTypes()
        let object = recordObject
        self.recordNoun = Occurrence.all(in: root).first { $0.object === object }?.commonestNoun ?? ""
    }

    /// Makes enums of the objects that have a tag. Only then is `readAgain` called.
    mutating func findVariants(readAgain: ((JSONEvent, Int) -> Void) -> Void) {
        guard var survey = VariantSurvey(root) else { return }
        readAgain { survey.add($0, at: $1) }
        root = survey.finish()
        root.shareEqualTypes()
    }

    func models(isMappable: Bool) -> SwiftModels {
        SwiftModels(root: root, types: types, isMappable: isMappable)
    }

    var recordType: String { record.map { types.type(of: $0, isInModel: false, around: [Shape()]) } ?? "JSONValue" }

    private var record: Shape? {
        recordPath?.reduce(root) { (shape: Shape?, step) in
            guard case .key(let key) = step else { return step == .anyElement ? shape?.element : shape?.object?.member }
            return shape?.object?.field(key)
                ?? shape?.object?.variants.compactMap { $0.object.field(key) }.first { $0.element != nil }
        }
    }

    private var recordObject: ObjectShape? { record?.withElements.lazy.compactMap(\.object).first }

    private var types: SwiftTypes {
        SwiftTypes(root, record: recordObject.map { ($0, recordNoun) }, isLenient: isLenient)
    }
}
