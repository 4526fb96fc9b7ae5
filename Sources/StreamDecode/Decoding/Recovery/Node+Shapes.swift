// What an array or object of any size looks like, for the conversions between shapes.
extension Node {
    func isEmptyContainer() throws -> Bool { try childCount() == 0 }

    /// Whether this is an object whose keys are all indices, as PHP writes a list with gaps.
    func isIndexedObject() throws -> Bool {
        guard kind == .object else { return false }
        var members = try ChildCursor(self, bytesPerChild: 0)
        while let member = try members.next() {
            guard member.keyToken.isIndex else { return false }
        }
        return true
    }

    /// The scalar in one of MongoDB's wrappers, such as `{"$oid": "…"}` or `{"$date": {"$numberLong": "0"}}`.
    func extendedJSONScalar(allowsDate: Bool = true) throws -> Node? {
        guard kind == .object, try childCount() == 1 else { return nil }
        var members = try ChildCursor(self, bytesPerChild: 0)
        guard var member = try members.next() else { return nil }
        switch member.keyToken.string {
        case "$oid": break
        case "$numberInt", "$numberLong", "$numberDouble", "$numberDecimal": member = member.adding(.isExtendedNumber)
        case "$date" where allowsDate:
            member = try member.extendedJSONScalar(allowsDate: false) ?? member
            member = member.adding(.isExtendedDate)
        default: return nil
        }
        return member.kind == .string || member.kind == .number
            ? member.without(.readsEmbeddedJSON) : nil
    }

    /// The parts of a timestamp of Firestore or protobuf. The second leaves out nanoseconds that are 0.
    func timestamp() throws -> (seconds: Int64, nanoseconds: Int64)? {
        guard kind == .object, try childCount() <= 2 else { return nil }
        var (seconds, nanoseconds): (Int64?, Int64?)
        var members = try ChildCursor(self, bytesPerChild: 0)
        while let member = try members.next() {
            guard let count: Int64 = member.token.withNumber({ $0.integer(truncating: false) }) ?? nil else {
                return nil
            }
            switch member.keyToken.string {
            case "seconds" where seconds == nil, "_seconds" where seconds == nil: seconds = count
            case "nanos", "nanoseconds", "_nanoseconds": nanoseconds = count
            default: return nil
            }
        }
        return seconds.map { ($0, nanoseconds ?? 0) }
    }

    func reportReading(as container: Event.Kind, expected: String) {
        report(.converted, expected: expected, action: "read as " + container.phrase)
    }

    func reportWrapping(expected: String) {
        report(.converted, expected: expected, action: "wrapped in an array")
    }

    private func childCount() throws -> Int {
        guard isLarge, lacksMembers else { return try large?.extent().count ?? Int(event.length) }
        var (children, count) = (try ChildCursor(self, bytesPerChild: 0), 0)
        while try children.next() != nil { count += 1 }
        return count
    }
}

// Reads an element that stands in no array: `"a"` where `["a"]` belongs, or a member of `{"0": "a"}`.
extension TypeDecoder {
    /// Returns nil if that would invent an element: out of nothing, out of the `false` that PHP writes for nothing, or
    /// out of an object with none of the model's keys.
    final func read(lone node: Node) throws -> Value? {
        switch node.kind {
        case .true, .false: return try exactly(node)
        case .null, .array: return nil
        case .object:
            // Dropping members or filling in defaults would make a value out of any object.
            let unforgiving = node.without([.skipsElements, .defaults]).removing(.isMapped)
            return try KeyWatch.ifAnyKeyIsFound(in: unforgiving) { try read($0, as: .bare) }
        default:
            guard let embedded = try EmbeddedJSON.value(in: node) else {
                return node.event.length == 0 ? nil : try read(node)
            }
            if let value = try exactly(node) { return value }
            node.report(.embeddedJSON, expected: name, action: EmbeddedJSON.action)
            return try read(lone: embedded)
        }
    }

    /// Reads a member of an object whose keys are indices.
    final func read(listMember node: Node) throws -> Value {
        let object = try EmbeddedJSON.value(in: node) ?? node
        guard object.kind == .object, try !object.isEmptyContainer() else { return try read(node, as: .bare) }
        guard let value = try node.session.attempt(ifSome: { try read(lone: node) }) else {
            throw node.corrupted("The object has none of the keys of \(name).")
        }
        return value
    }

    private func exactly(_ node: Node) throws -> Value? {
        try node.session.tolerating { try read(node.strict) }
    }
}
