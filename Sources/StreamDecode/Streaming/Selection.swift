/// Where in the input the records of a stream are, and which values around them are kept.
struct Selection {
    var framing: Framing = .document
    let target: PathSelector.Target
    let path: JSONPath
    var keeping: [JSONPath] = []

    /// What a `FilePart` calls it.
    var call: FilePart.Call {
        if framing != .document { return framing == .lines ? .lines : .values }
        return target == .matches ? .matches : target == .object ? .entries : .elements
    }

    func validate() throws {
        for path in [path] + keeping { try path.validate() }
    }
}
