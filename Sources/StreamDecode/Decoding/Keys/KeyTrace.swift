/// Where a model has found its values in a text, so that a change to one can go to the place that it came from.
///
/// A value is named by the index of its event. The model must get its node with `PlaceFacts.isInspected`.
final class KeyTrace {
    /// An array or object, which may be one in the JSON that a string holds.
    struct Place: Hashable {
        private let offsets: SIMD2<Int>

        init(_ node: Node) { self.offsets = [node.byteOffset, node.event.offset] }
    }

    /// A key that a model has asked an object for.
    struct Question {
        let key: String
        let value: Int?
        /// Nil if the object's keys are under no rule.
        let naming: KeyNaming?
    }

    /// A property that has several paths, and is written to the first.
    struct Alternatives {
        var steps: ArraySlice<JSONPath.Component>
        let used: Int?
        /// The values at all of them.
        let found: [Int]
    }

    private(set) var questions: [Place: [Question]] = [:]
    /// By the value of the model that has the property.
    var alternatives: [Place: [Alternatives]] = [:]
    /// The containers that a path has gone through. They belong to no value of the model.
    var pathContainers: Set<Place> = []
    /// The elements that a lenient rule has dropped.
    var dropped: Set<Place> = []

    func note(_ key: String, foundAt value: Node?, in object: Node, naming: KeyNaming?) {
        questions[Place(object), default: []].append(Question(key: key, value: value?.index, naming: naming))
    }
}

extension Node {
    var keyTrace: KeyTrace? { @inline(__always) get { facts.contains(.isInspected) ? session.keyTrace : nil } }
}
