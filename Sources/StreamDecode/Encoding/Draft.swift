/// A model's value as a tree, for a model that goes back to what it has written. Only the containers that it goes back
/// to are taken apart, and all else stays text.
final class Draft {
    enum Content {
        case blank
        case text([UInt8])
        case container(Event.Kind)
    }

    var content: Content
    private(set) var children: [Draft] = []
    private(set) var keys: [String] = []
    private var positions: [String: Int] = [:]
    /// The serial of the branch that has put it in the place of another value. Earlier branches lead to that other one.
    private var replacedAt: Int = 0
    /// What the tickets in its text stand for.
    private var parked: ParkedTexts?

    init(_ content: Content, parked: ParkedTexts? = nil) {
        (self.content, self.parked) = (content, parked)
    }

    /// Takes its text apart, one level deep, and returns the kind of container that it is.
    func expand() throws -> Event.Kind? {
        if case .container(let kind) = content { return kind }
        guard case .text(let own) = content else { return nil }
        let text = parked?.text(for: own) ?? own
        guard text.first == UInt8(ascii: "{") || text.first == UInt8(ascii: "[") else { return nil }
        let window = try RawJSON(text: OwnedBytes(text), isPlain: true).parsed()
        return withExtendedLifetime(window) {
            let (events, kind) = (window.view, window.view[0].kind)
            for index in events.children(ofValueAt: 0) {
                let child = Draft(.text([UInt8](copying: events.writtenText(ofValueAt: index))), parked: parked)
                append(child, forKey: kind == .object ? window.repairedString(of: events.key(ofValueAt: index)) : nil)
            }
            content = .container(kind)
            return kind
        }
    }

    /// Gives a blank value the text of another.
    func fill(with other: Draft) {
        (content, parked) = (other.content, other.parked)
    }

    /// Makes it a container of this kind, unless it is something else.
    func open(_ kind: Event.Kind) throws -> Bool {
        if case .blank = content { content = .container(kind) }
        return try expand() == kind
    }

    func child(at step: JSONPath.Component) throws -> Draft? {
        _ = try expand()
        return position(of: step).map { children[$0] }
    }

    private func position(of step: JSONPath.Component) -> Int? {
        switch step {
        case .key(let key): positions[key]
        case .index(let index): keys.isEmpty && index < children.count ? index : nil
        case .anyElement, .anyMember: nil
        }
    }

    /// Replaces a child, or adds one at the end.
    func put(_ child: Draft, at step: JSONPath.Component, serial: Int) {
        guard let position = position(of: step) else { return append(child, forKey: step.key) }
        child.replacedAt = serial
        children[position] = child
    }

    /// Whether a member has the key of an earlier one, as those of a `RawJSON` or `OrderedEntries` may.
    func isDuplicate(at position: Int) -> Bool { !keys.isEmpty && positions[keys[position]] != position }

    func append(_ child: Draft, forKey key: String?) {
        if let key {
            positions[key] = positions[key] ?? children.count
            keys.append(key)
        }
        children.append(child)
    }

    /// The value that a branch stands for, or nil if another has taken its place.
    func value(at branch: Branch?) throws -> Draft? {
        var draft = self
        for branch in branch?.chain ?? [] {
            guard let child = try draft.child(at: branch.step), child.replacedAt <= branch.serial
            else { return nil }
            // It has been written as an empty object, in case that nothing would come.
            if branch.ended.take()?.state == .blank { child.content = .blank }
            draft = child
        }
        return draft
    }

    func write(to session: EncodingSession) throws {
        switch content {
        case .blank: try session.writeEmptyObject()
        case .text(let text): try text.withBytes { try session.tokens.write(json: $0) }
        case .container(let kind):
            try session.checkStack()
            try session.open(kind)
            var order = Array(children.indices)
            if kind == .object, session.sortsKeys { order.sort { keys[$0].precedesAsKey(keys[$1]) } }
            for position in order {
                try kind == .object ? session.tokens.write(key: keys[position]) : session.tokens.beginChild()
                if case .text(let text) = children[position].content {
                    try session.write(parking: text)
                } else {
                    try children[position].write(to: session)
                }
            }
            try session.tokens.close(kind)
        }
    }
}

extension String {
    /// The order of `.sortedKeys`.
    func precedesAsKey(_ other: String) -> Bool {
        withBytes { bytes in other.withBytes { bytes.precedes($0) } }
    }
}

/// A member or element within one model's value, as a nested container or `superEncoder` stands for it. A value that
/// is not written the quick way has one too.
final class Branch {
    /// Nil directly under the model's value.
    let parent: Branch?
    /// Nil if it follows from the step.
    private let modelKey: (any CodingKey)?
    /// The index, or the key as it is written.
    let step: JSONPath.Component
    /// The serial number of its level, if it gets one. Later branches have greater ones.
    let serial: Int
    /// The serial number of the model's level.
    let modelSerial: Int
    /// The level as it was when it ended, until a draft takes over.
    @exclusivity(unchecked) var ended: Level?

    init(under slot: Slot, key: (any CodingKey)? = nil, step: JSONPath.Component) {
        self.parent = slot.branch
        self.modelKey = key
        self.step = step
        self.serial = slot.session.nextSerial()
        self.modelSerial = slot.modelSerial
    }

    var key: any CodingKey { modelKey ?? step.codingKey }

    /// Whether another branch of the same model stands for the same value.
    func hasPlace(of other: Branch) -> Bool { step == other.step && chain.map(\.step) == other.chain.map(\.step) }

    /// The branches from the model's value down to this one.
    var chain: [Branch] { sequence(first: self, next: \.parent).reversed() }
}
