#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// The place in a text that one of a model's values was read from.
struct TextSpot {
    /// Nil if the text has nothing there.
    private(set) var value: Node?
    /// The indices of the values that a model would read next if that one were gone.
    private(set) var twins: [Int] = []
    /// Any node of the text.
    private let anchor: Node
    let trace: KeyTrace
    /// The properties further in that were read from another path than they are written to, with the steps that are left.
    private var detours: [KeyTrace.Alternatives] = []

    init(_ value: Node, trace: KeyTrace) {
        (self.value, self.anchor, self.trace) = (value, value, trace)
        self.detours = trace.alternatives[KeyTrace.Place(value)] ?? []
    }

    var leadsElsewhere: Bool { detours.contains { $0.used != nil } }
    var allValues: [Int] { (value.map { [$0.index] } ?? []) + twins }

    /// The spot one step further in.
    ///
    /// - Parameter found: The value that the text has at that step.
    func child(_ found: Node?, twins: [Int] = [], isStep: (JSONPath.Component) -> Bool) -> TextSpot {
        var child = self
        (child.value, child.twins, child.detours) = (found, twins, [])
        for var detour in detours where detour.steps.popFirst().map(isStep) == true {
            guard detour.steps.isEmpty else {
                child.detours.append(detour)
                continue
            }
            child.value = detour.used.map(anchor.at) ?? found
            child.twins += detour.found
        }
        child.detours += child.value.flatMap { trace.alternatives[KeyTrace.Place($0)] } ?? []
        return child
    }

    /// Whether the text here has a key that is not in what the model has written of it.
    func hasUnreadKeys(besides written: Node) throws -> Bool {
        guard let value, case let text = try written.kind.isContainer ? value.embeddedValue ?? value : value,
            text.kind.isContainer,
            text.event.length > 0
        else { return false }
        guard text.kind == written.kind else { return true }
        try text.checkStack()
        if text.kind == .array {
            return try text.event.length != written.event.length
                || zip(text.childNodes, written.childNodes).contains {
                    try TextSpot($0, trace: trace).hasUnreadKeys(besides: $1)
                }
        }
        // A null that the model has read as nil is not lost with the rest.
        let nulls = trace.questions[KeyTrace.Place(text)]?.compactMap(\.value).filter { text.at($0).kind == .null }
        var (members, unread) = (
            TextMembers(at: TextSpot(text, trace: trace)), Set(text.children).subtracting(nulls ?? [])
        )
        for (name, child) in written.namedChildren {
            let spot = members.spot(for: name)
            if try spot.hasUnreadKeys(besides: child) { return true }
            if let index = spot.value?.index { unread.remove(index) }
        }
        return !unread.isEmpty
    }
}

extension Node {
    /// The array or object that this string holds.
    var embeddedValue: Node? { get throws { try EmbeddedJSON.value(in: allowing(.readsEmbeddedJSON)) } }
}

/// Finds the members of an object in a text by the keys that its model writes, which the text may spell in another way.
struct TextMembers {
    private let spot: TextSpot
    private let object: Node?
    /// What the model has asked, by each key that it may write for that.
    private var questions: [String: KeyTrace.Question] = [:]
    /// The members by their keys in the text. It is made on first use.
    private var byKey: [String: [Int]]?

    init(at spot: TextSpot) {
        (self.spot, self.object) = (spot, spot.value?.kind == .object ? spot.value : nil)
        guard let object, let asked = spot.trace.questions[KeyTrace.Place(object)] else { return }
        let isSnakeCase = if case .convertFromSnakeCase = object.session.rules.keyStrategy { true } else { false }
        for question in asked {
            let converted = isSnakeCase ? question.key.snakeCased : question.key
            if questions[converted] == nil { questions[converted] = question }
            guard let rules = question.naming?.rules else { continue }
            if let renamed = KeySpelling.spell(question.key, as: converted, by: rules) { questions[renamed] = question }
        }
    }

    /// - Parameter withTwins: Whether to look for the members that the model would read in its place.
    mutating func spot(for name: Node.ChildName, withTwins: Bool = false) -> TextSpot {
        let key = name.key ?? ""
        let question = name.occurrence == 0 ? questions[key] : nil
        let index = question.map(\.value) ?? members(withKey: key).dropFirst(name.occurrence).first
        let value = index.flatMap { object?.at($0) }
        let twins = withTwins && name.occurrence == 0 ? value.map { self.twins(of: $0, asked: question) } : nil
        return spot.child(value, twins: twins ?? []) { step in
            step.key.map { $0 == question?.key ?? key || question == nil && $0.snakeCased == key } == true
        }
    }

    private mutating func twins(of member: Node, asked question: KeyTrace.Question?) -> [Int] {
        guard let question, let naming = question.naming, !naming.isCustom, let object else {
            return members(withKey: member.keyToken.repairedString)
        }
        let wanted = naming.names(forWanted: question.key)
        return object.children.filter { index in
            naming.names(for: object.at(index).keyToken.repairedString, codingPath: []).contains { name in
                wanted.contains { $0.text == name.text && $0.isFolded == name.isFolded }
            }
        }
    }

    private mutating func members(withKey key: String) -> [Int] {
        guard let object else { return [] }
        if byKey == nil { byKey = Dictionary(grouping: object.children) { object.at($0).keyToken.repairedString } }
        return byKey?[key] ?? []
    }
}

// For the nodes of a text that lies whole in its window.
extension Node {
    /// Tells a child from the others of its container. An element has only its position.
    struct ChildName: Hashable {
        let key: String?
        /// How many children before it have the same key.
        let occurrence: Int
    }

    var text: Bytes { context.events.writtenText(ofValueAt: index) }

    var childNodes: [Node] { kind.isContainer ? children.map(at) : [] }

    var namedChildren: [(name: ChildName, value: Node)] {
        var counts: [String?: Int] = [:]
        return childNodes.map { child in
            let key = kind == .object ? child.keyToken.repairedString : nil
            defer { counts[key, default: 0] += 1 }
            return (ChildName(key: key, occurrence: counts[key] ?? 0), child)
        }
    }

    var childrenByName: [ChildName: Node] {
        Dictionary(uniqueKeysWithValues: namedChildren.map { ($0.name, $0.value) })
    }

    /// The text of a value that a model has written, to be put into a document.
    func newText() throws -> [UInt8] {
        let (text, mark) = ([UInt8](copying: text), EditRules.quotedMark)
        guard text.indices.contains(where: { text[$0] == UInt8(ascii: "\"") && text[$0...].starts(with: mark) }) else {
            return text
        }
        throw refusalToEdit(
            "A date or number has changed to one that the decoder which has read this text would not read back.")
    }

    /// The error for a value that a model has written.
    func refusalToEdit(_ message: String) -> EncodingError {
        .invalidValue((), EncodingError.Context(codingPath: codingPath, debugDescription: message))
    }
}
