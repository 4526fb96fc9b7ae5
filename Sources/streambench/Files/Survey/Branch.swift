import StreamDecode

/// Picks the events of the values that a path matches, in each top-level value.
struct Branch {
    private let path: [JSONPath.Component]
    /// The step that each open container is at, outside the values that match.
    private var steps: [JSONPath.Component] = []
    /// How many containers of a matching value are open.
    private var depthInside: Int = 0
    private(set) var topLevelValues: Int = 0

    init(_ path: JSONPath) {
        self.path = path.components
    }

    var isInsideMatch: Bool { depthInside > 0 }

    mutating func contains(_ event: JSONEvent) -> Bool {
        let opens = event.depthChange > 0
        guard depthInside == 0 else {
            depthInside += event.depthChange
            return true
        }
        switch event {
        case .key(let key): steps[steps.count - 1] = .key(key)
        case .endObject, .endArray: steps.removeLast()
        default:
            if steps.isEmpty { topLevelValues += 1 }
            if case .index(let index) = steps.last { steps[steps.count - 1] = .index(index + 1) }
            if steps.count == path.count, zip(path, steps).allSatisfy(Self.matches) {
                depthInside = opens ? 1 : 0
                return true
            }
            if opens { steps.append(event == .startArray ? .index(-1) : .key("")) }
        }
        return false
    }

    private static func matches(_ wanted: JSONPath.Component, _ step: JSONPath.Component) -> Bool {
        if case .index = step {
            wanted == step || wanted == .anyElement
        } else {
            wanted == step || wanted == .anyMember
        }
    }
}
