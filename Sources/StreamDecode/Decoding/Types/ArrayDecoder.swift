/// Decodes an array, set or dictionary. Subclasses say which other shapes stand for one.
class CollectionDecoder<Value: Decodable>: TypeDecoder<Value> {
    /// The collection that a container of the other kind stands for: an object for an array, or the reverse.
    func read(otherContainer node: Node) throws -> Value? { nil }

    /// The collection whose one element is this value.
    func wrapping(lone node: Node) throws -> Value? { nil }

    /// What `read` makes of a value that is not a container of the right kind: the JSON in it, if it is a string.
    final func read(_ node: Node, inPlaceOf container: Event.Kind) throws -> Value {
        if let value = try EmbeddedJSON.read(node, by: self, with: read(_:)) { return value }
        throw node.mismatch(container)
    }

    override final func reshape(_ node: Node, as role: WantedValue.Role) throws -> Value? {
        if let value = try super.reshape(node, as: role) { return value }
        guard role != .bare else { return nil }
        let (session, mayBeLone) = (node.session, role == .property)
        func collection(from node: Node) throws -> Value? {
            try session.trying { try read(otherContainer: node) }
                ?? session.trying { mayBeLone ? try wrapping(lone: node) : nil }
        }
        guard let embedded = try EmbeddedJSON.value(in: node) else { return try collection(from: node) }
        // For a list of strings, a string that happens to hold JSON is the element as it stands.
        if mayBeLone, let value = try session.trying({ try wrapping(lone: node.strict) }) { return value }
        return try session.trying {
            node.report(.embeddedJSON, expected: name, action: EmbeddedJSON.action)
            return try collection(from: embedded)
        }
    }
}

/// Decodes an array directly, with its exact capacity when it fits the window.
final class ArrayDecoder<Element: Decodable>: CollectionDecoder<[Element]> {
    let element: TypeDecoder<Element>

    init(_ decoders: TypeDecoders) {
        self.element = decoders.decoder(for: Element.self)
    }

    override func read(_ node: Node) throws -> [Element] {
        guard node.kind == .array else { return try read(node, inPlaceOf: .array) }
        return try node.isLarge ? read(large: node) : node.event.length == 0 ? .init() : read(small: node)
    }

    private func read(small node: Node) throws -> [Element] {
        let children = node.children
        try node.checkMemory(count: children.count, stride: MemoryLayout<Element>.stride)
        if let values = try element.elements(of: node) { return values }
        return try [Element](upTo: children.count) { values in
            for index in children { try append(node.at(index), to: &values) }
        }
    }

    private func read(large node: Node) throws -> [Element] {
        var (values, children) = ([Element](), try ChildCursor(node, bytesPerChild: 0))
        while let child = try children.peek() {
            try grow(&values, by: children.countInRun, for: node)
            let run = children.takeRun()
            // Large containers may nest deeply, and filling the array in place takes more stack for each.
            if child.isLarge {
                try element.read(element: child) { values.append($0) }
            } else {
                try append(run, from: child, to: &values)
            }
        }
        return values
    }

    @inline(never)
    private func append(_ run: EventView.Siblings, from first: Node, to values: inout [Element]) throws {
        try releasingTemporaries {
            if try element.append(run, from: first, to: &values) { return }
            try values.append(upTo: run.count) { values in
                for index in run { try append(first.at(index), to: &values) }
            }
        }
    }

    private func grow(_ values: inout [Element], by count: Int, for node: Node) throws {
        let needed = values.count + count
        guard needed > values.capacity else { return }
        var capacity = max(needed, values.capacity * 2)
        if let share = node.large?.shareRead, share > 0 {
            // Few, large steps save copying and touching fresh pages. No step is so large that a bad guess hurts.
            var factor = 1.05 / share
            while factor > 16 { factor /= 16 }
            capacity = Int(min(Double(needed) * max(factor, 1.25), Double(Int.max / 2)))
        }
        do {
            try OutOfMemory.check(count: capacity, stride: MemoryLayout<Element>.stride)
        } catch {
            capacity = needed + needed / 8
            try node.checkMemory(count: capacity, stride: MemoryLayout<Element>.stride)
        }
        values.reserveCapacity(capacity)
    }

    @inline(__always)
    private func append(_ node: Node, to values: inout ArrayRoom<Element>) throws {
        do {
            try values.append { try element.read(node) }
        } catch {
            var room = values
            try element.recover(node, as: .element, from: error) { value in room.append { [value] in value } }
            values = room
        }
    }

    /// An object of which no member can be read is taken for something else than a list.
    override func read(otherContainer node: Node) throws -> [Element]? {
        guard try node.isIndexedObject() else { return nil }
        try node.takeKeysAsData()
        node.reportReading(as: .array, expected: name)
        var (values, isList) = ([Element](), try node.isEmptyContainer())
        var members = try ChildCursor(
            node.adding(.isInsideList), bytesPerChild: MemoryLayout<Element>.inGrowingArray)
        while let member = try members.next() {
            do {
                values.append(try element.read(listMember: member))
                isList = true
            } catch  where node.session.isRepairable(error) {
                if let value = try element.reshape(member, as: .element) {
                    values.append(value)
                    isList = true
                } else {
                    try element.recover(member.without(.converts), as: .element, from: error) { values.append($0) }
                }
            }
        }
        return isList ? values : nil
    }

    override func wrapping(lone node: Node) throws -> [Element]? {
        node.reportWrapping(expected: name)
        // Converting members that have failed as elements would double the work at each level.
        return try element.read(lone: node.isIndexedObject() ? node.strict : node).map { [$0] }
    }

    override func findProblems(inside node: Node, by search: ProblemSearch) throws {
        if node.kind == .array { try search.checkChildren(of: node) { try element.read(element: $0) { _ in } } }
    }

    override func emptyValue(blank: () -> Node) -> [Element]? { [] }
}

/// Decodes an array into a set.
final class SetDecoder<Element: Decodable & Hashable>: CollectionDecoder<Set<Element>> {
    let element: TypeDecoder<Element>
    private let array: ArrayDecoder<Element>

    init(_ decoders: TypeDecoders) {
        self.element = decoders.decoder(for: Element.self)
        self.array = ArrayDecoder(decoders)
    }

    override func read(_ node: Node) throws -> Set<Element> {
        guard node.kind == .array else { return try read(node, inPlaceOf: .array) }
        var values: Set<Element> = []
        var children = try ChildCursor(node, bytesPerChild: MemoryLayout<Element>.inGrowingTable)
        while let child = try children.next() { try element.read(element: child) { values.insert($0) } }
        return values
    }

    override func read(otherContainer node: Node) throws -> Set<Element>? {
        try array.read(otherContainer: node).map { Set($0) }
    }
    override func wrapping(lone node: Node) throws -> Set<Element>? { try array.wrapping(lone: node).map { Set($0) } }
    override func findProblems(inside node: Node, by search: ProblemSearch) throws {
        try array.findProblems(inside: node, by: search)
    }
    override func emptyValue(blank: () -> Node) -> Set<Element>? { [] }
}
