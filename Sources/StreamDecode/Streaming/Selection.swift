/// Where in the input the records of a stream are, and which values around them are kept.
struct Selection {
    /// Server-sent events.
    struct Events {
        let lastData: String?
    }

    var framing: Framing = .document
    let target: PathSelector.Target
    let path: JSONPath
    var keeping: [JSONPath] = []
    var events: Events?

    /// What a `FilePart` calls it.
    var call: FilePart.Call {
        if framing != .document { return framing == .lines ? .lines : .values }
        return target == .matches ? .matches : target == .object ? .entries : .elements
    }

    func validate() throws {
        for path in [path] + keeping { try path.validate() }
        if events != nil, let kept = keeping.first {
            throw JSONPathError(
                path: kept.description, reason: "server-sent events have no values around them to keep.")
        }
    }
}
