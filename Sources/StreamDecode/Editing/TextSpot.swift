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
