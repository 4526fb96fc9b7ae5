extension RawJSON {
    /// Replaces the value at a path, and leaves every other byte as it is.
    ///
    /// The last key of the path may be new, and then goes last in its object. If an object has a key twice, both are changed.
    ///
    /// - Throws: An `EncodingError` if the rest of the path is not there.
    public mutating func set(_ value: some Encodable, at path: JSONPath, encoder: StreamEncoder = StreamEncoder())
        throws
    {
        let (window, new) = (try parsed(), try encoder.text(of: value))
        let (found, owners) = try window.values(at: path)
        var edits = TextEdits()
        for index in found { edits.replacements[index] = new }
        if found.isEmpty {
            guard let key = path.components.last?.key, let owner = owners.first, window[owner].kind == .object else {
                throw Self.refusal(
                    "There is no value at \(path), and only the last key of a path can be new.", at: path)
            }
            edits.append([.new(key: key, text: new)], to: owner, in: window)
        }
        text = OwnedBytes(try edits.applied(to: window))
    }

    /// Removes the member or element at a path, if there is one, and leaves every other byte as it is.
    ///
    /// - Returns: Whether there was one.
    @discardableResult
    public mutating func remove(at path: JSONPath) throws -> Bool {
        guard !path.isRoot else { throw Self.refusal("The whole value cannot be removed.", at: path) }
        let window = try parsed()
        let edits = TextEdits(removals: Set(try window.values(at: path).found))
        text = OwnedBytes(try edits.applied(to: window))
        return !edits.isEmpty
    }

    private static func refusal(_ message: String, at path: JSONPath) -> EncodingError {
        .invalidValue((), .init(codingPath: Location(path.components).codingPath, debugDescription: message))
    }
}

extension Window {
    /// The indices of the values at a path, and of those in which it takes its last step.
    fileprivate func values(at path: JSONPath) throws -> (found: [Int], owners: [Int]) {
        try path.validateSingle(advice: "Change one value at a time.")
        var (found, owners) = ([0], [Int]())
        for step in path.components {
            owners = found
            found = owners.filter { self[$0].kind == step.container }.flatMap { owner in
                view.children(ofValueAt: owner).enumerated().filter { position, child in
                    step == (step.key == nil ? .index(position) : .key(repairedString(of: view.key(ofValueAt: child))))
                }.map(\.element)
            }
        }
        return (found, owners)
    }
}
