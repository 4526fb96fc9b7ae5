#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

// All that a model may do beside adding plain keys in order. It is still done in place if the slot's level is open,
// and otherwise in a draft.
extension Slot {
    /// Where the slot's value is.
    private enum Place {
        case lastLevel
        /// If another value has taken the slot's place, this is a draft of its own that nothing will read.
        case draft(Draft)
    }

    /// The elements so far.
    var count: Int {
        if let draft = session.drafts[modelSerial] {
            guard let value = try? draft.value(at: branch), (try? value.expand()) == .array else { return 0 }
            return value.children.count
        }
        return session.indexOfLevel(serial).map { session.levels[$0].count } ?? branch?.ended?.count ?? 0
    }

    func nextElement() -> Branch { element(at: count) }

    func element(at index: Int) -> Branch { Branch(under: self, step: .index(index)) }

    /// - Parameter followsRules: Whether a model's key rules will apply when the key is read.
    func member(_ key: some CodingKey, followsRules: Bool? = nil) throws -> Branch {
        guard !session.keyMode.isDirect else { return Branch(under: self, key: key, step: .key(key.stringValue)) }
        guard let written = try spelling(of: key, followsRules: followsRules ?? (type(of: key) != DynamicKey.self))
        else {
            throw refusal("The model's key rules would read \(key.stringValue.quotedAsJSON) back as another key.")
        }
        return Branch(under: self, key: key, step: .key(written))
    }

    @inline(never)
    func reopen(_ kind: Event.Kind) throws {
        if let index = session.indexOfLevel(serial), session.levels[index].kind == kind { return }
        if case .draft(let draft) = try place() {
            guard try draft.open(kind) else { throw conflict(with: kind) }
            return
        }
        if isLast(in: .blank) { return try open(kind) }
        guard isLast(in: .complete) else { throw conflict(with: kind) }
        // It is written again as an open container, so that what follows need not be held.
        let start = session.levels.top.start
        try session.checkUnsent(start)
        let written = session.draftOfValue(from: start)
        guard try written.expand() == kind else { throw conflict(with: kind) }
        session.tokens.takeBack(to: start)
        session.levels.top.state = .blank
        try add(childrenOf: written)
    }

    /// Writes a member or element.
    @inline(never)
    func write(_ child: Branch, _ writeValue: () throws -> Void) throws {
        let tag = indexOfTag(at: child).map { session.tags[$0].tag }
        if let tag, tag.isWritten { return try write(child, over: tag, writeValue) }
        if let start = try begin(child) {
            let trailCount = session.trail.count
            session.trail.append(child)
            defer { session.trail.cut(to: trailCount) }
            do { try writeValue() } catch {
                session.takeBackChild(from: start, key: child.step.key)
                throw error
            }
            session.levels.top.count += 1
        } else if let tag, case .text(let earlier) = try draft().child(at: child.step)?.content {
            // A property of the model around the enum has come first.
            let own = try session.relay?.text(ofStandIn: earlier) ?? earlier
            guard try !tag.givesWay(to: own, at: codingPath + [child.key]) else { return }
            try draft().put(session.draft(of: text(at: child, writeValue)), at: child.step, serial: child.serial)
        } else {
            try checkNew(child)
            let (container, text) = (try draft(), try text(at: child, writeValue))
            container.put(session.draft(of: text), at: child.step, serial: child.serial)
        }
    }

    /// The slot of a member or element. Without a kind it is blank, and takes the place of any value with its key.
    func nest(_ child: Branch, as kind: Event.Kind?) throws -> Slot {
        if try begin(child) != nil {
            session.levels.top.count += 1
            session.trail.append(child)
            session.beginLevel(
                serial: child.serial, isBranch: true, refusesDuplicates: session.levels.top.refusesDuplicates)
        } else if case let container = try draft(), try kind == nil || container.child(at: child.step) == nil {
            try checkNew(child)
            container.put(Draft(.blank), at: child.step, serial: child.serial)
        }
        let slot = Slot(session: session, serial: child.serial, branch: child)
        if let kind { try slot.open(kind) }
        return slot
    }

    /// Writes the whole value of a slot that is not the last, or adds it to the container that the slot has.
    @inline(never)
    func writeLate(_ writeValue: () throws -> Void) throws {
        guard case .draft(let target) = try place() else {
            if isLast(in: .blank) { return try write(writeValue) }
            return try add(childrenOf: Draft(.text(try session.text(atDepth: session.levels.top.depth, writeValue))))
        }
        let text = try text(at: branch, writeValue)
        if case .blank = target.content {
            target.fill(with: session.draft(of: text))
        } else {
            try add(childrenOf: session.draft(of: text))
        }
    }

    /// Lets another model write into this slot. It gets the slot of a whole model, which stays open while it runs.
    func lend(to step: Trail.Step, refusingDuplicates: Bool, _ body: (Slot) throws -> Void) throws {
        guard branch == nil else {
            return try write {
                try session.writeModel { try $0.lend(to: step, refusingDuplicates: refusingDuplicates, body) }
            }
        }
        try session.checkStack()
        try endNestedContainers()
        let index = session.levels.count - 1
        let (refused, keyMode) = (session.levels.top.refusesDuplicates, session.keyMode)
        if case .type(let type) = step { session.applyKeyRules(of: type) }
        session.levels.top.refusesDuplicates = refused || refusingDuplicates
        session.trail.steps.append(step)
        defer {
            // The steps of its nested containers come after its own.
            do { try session.endLevels(above: index) } catch {
                session.fail(with: error)
                session.dropLevels(from: index + 1)
            }
            (session.levels.top.refusesDuplicates, session.keyMode) = (refused, keyMode)
            session.trail.steps.removeLast()
        }
        try body(self)
    }

    /// Ends all those of the slot's model.
    func endNestedContainers() throws {
        try session.endLevels(above: modelIndex())
    }

    func refusal(_ message: String, at child: Branch? = nil) -> any Error {
        let path = codingPath + (child.map { [$0.key] } ?? [])
        return EncodingError.invalidValue((), EncodingError.Context(codingPath: path, debugDescription: message))
    }

    /// Writes a value where a tag stands, or a container on the way to it.
    private func write(_ child: Branch, over tag: EnumTag, _ writeValue: () throws -> Void) throws {
        let rest = tag.inside(depth: child.chain.count)
        if let next = rest.steps.first, session.relay == nil {
            return try nest(child, as: next.container).write(writeValue)
        }
        let text = try text(at: child, writeValue)
        if rest.steps.isEmpty {
            let own = try session.relay?.text(ofStandIn: text) ?? text
            guard try tag.givesWay(to: own, at: codingPath + [child.key]) else { return }
        } else {
            // Another encoder gets the value whole, so that has to bring the tag, and nothing else may be there.
            var earlier = try draft().child(at: child.step)
            for step in rest.steps {
                earlier = try earlier?.expand() != nil && earlier?.children.count == 1 ? earlier?.child(at: step) : nil
            }
            guard earlier != nil else { throw duplicate(child) }
            session.relay?.add(rest, toStandIn: text)
        }
        try draft().put(session.draft(of: text), at: child.step, serial: child.serial)
    }

    /// Ends the nested containers after the slot's own, or else drafts the model's value.
    private func place() throws -> Place {
        if session.levels.top.serial == serial, session.levels.top.state != .drafted { return .lastLevel }
        let model = try modelIndex()
        if let index = session.indexOfLevel(serial), session.levels[index].state != .drafted {
            try session.endLevels(above: index)
            return .lastLevel
        }
        return .draft(try session.draft(ofModelAt: model).value(at: branch) ?? Draft(.blank))
    }

    private func draft() throws -> Draft {
        try session.draft(ofModelAt: modelIndex()).value(at: branch) ?? Draft(.blank)
    }

    private func modelIndex() throws -> Int {
        let index = session.lastModelIndex
        guard session.levels[index].serial == modelSerial
        else {
            let message = "A container was written to outside the call that it was made for, or from a value inside it."
            throw session.failure ?? refusal(message)
        }
        return index
    }

    private func add(childrenOf value: Draft) throws {
        guard let kind = try value.expand() else { throw conflict(with: nil) }
        try open(kind)
        for position in value.children.indices {
            guard !value.isDuplicate(at: position) else {
                // Of two equal keys a decoder reads the first, but a model's own `OrderedEntries` has read both.
                if session.levels.top.refusesDuplicates {
                    try draft().append(value.children[position], forKey: value.keys[position])
                }
                continue
            }
            let child = kind == .object ? Branch(under: self, step: .key(value.keys[position])) : nextElement()
            try write(child) { try value.children[position].write(to: session) }
        }
    }

    /// Begins a child in place if that can be done, and returns the position where it starts.
    private func begin(_ child: Branch) throws -> Int? {
        guard case .lastLevel = try place() else { return nil }
        let start = session.tokens.position
        if let key = child.step.key {
            guard session.levels.top.kind == .object else { throw conflict(with: .object) }
            return try session.beginMember(written: key) ? start : nil
        }
        guard session.levels.top.kind == .array else { throw conflict(with: .array) }
        guard child.step == .index(session.levels.top.count) else { return nil }
        try session.sendIfFull()
        try session.tokens.beginChild()
        return start
    }

    /// Checks that a child may be put into the slot's draft.
    private func checkNew(_ child: Branch) throws {
        let (container, kind): (Draft, Event.Kind) = (try draft(), child.step.key == nil ? .array : .object)
        guard try container.open(kind) else { throw conflict(with: kind) }
        if session.levels.top.refusesDuplicates, try container.child(at: child.step) != nil { throw duplicate(child) }
    }

    /// The text of the value at a branch of a drafted model.
    private func text(at branch: Branch?, _ writeValue: () throws -> Void) throws -> [UInt8] {
        let (chain, trailCount) = (branch?.chain ?? [], session.trail.count)
        for branch in chain { session.trail.append(branch) }
        defer { session.trail.cut(to: trailCount) }
        return try session.text(atDepth: session.levels.top.depth + chain.count, keepsTickets: true, writeValue)
    }

    private func spelling(of key: some CodingKey, followsRules: Bool) throws -> String? {
        var (own, scoped): (OwnRules?, [KeyRule]) = (nil, [])
        if followsRules, let type = session.trail.nearestType, type.isModel {
            own = type.ownRules
            if session.keyMode.hasScopedRules {
                let isDrafted = if case .draft = try place() { true } else { false }
                scoped = session.trail.scopedKeyRules(through: isDrafted ? branch : nil)
            }
        }
        if followsRules, let renames = session.rules.edit?.renames, !renames.isEmpty {
            let converted = session.rules.keepsKeys ? key.stringValue : key.stringValue.snakeCased
            return KeySpelling.spell(key.stringValue, as: converted, by: scoped + (own?.keyRules ?? []) + renames)
                ?? converted
        }
        guard case .custom(let convert) = session.rules.keyStrategy else {
            return session.spelling.spell(
                key.stringValue, own: own, scoped: scoped, snakeCase: !session.rules.keepsKeys)
        }
        let converted = convert(codingPath + [key]).stringValue
        return KeySpelling.spell(key.stringValue, as: converted, by: scoped + (own?.keyRules ?? []))
    }

    private func duplicate(_ child: Branch) -> any Error { refusal(Self.duplicateMessage, at: child) }
    private func conflict(with kind: Event.Kind?) -> any Error { refusal(Self.conflictMessage(for: kind)) }

    static var duplicateMessage: String { "The model writes this value twice." }

    static func conflictMessage(for kind: Event.Kind?) -> String {
        let wanted = kind.map { $0 == .object ? "an object" : "an array" } ?? "a second value"
        return "The model writes \(wanted) where it has written another kind of value."
    }
}
