/// A value that a model can write to, and whose text ends at the end of the buffer.
///
/// Each call of `encode(to:)` or `write(to:)` has one, and so has each nested container while it is the last thing that
/// was written to.
struct Level: BitwiseCopyable {
    enum State: UInt8 {
        case blank, array
        /// An object whose keys are few and plain. They are among the session's `members`.
        case object
        /// Any other object. Its keys are in one of the session's `keySets`.
        case indexedObject
        /// A single-value container has written it.
        case complete
        /// Its text has moved to a `Draft`.
        case drafted
    }

    /// Whether the text stays in the buffer until the model returns, since the model may go back to a path's container.
    enum Holding: UInt8 {
        case never, afterFirstPath, always
    }

    /// No other level of the session has it.
    let serial: Int
    /// The position of its text.
    let start: Int
    /// The containers around it.
    let depth: Int
    /// How much of the session's `trail` leads to it, and how many of its `members` are those of the objects around it.
    let trailCount: Int
    let firstMember: Int
    /// The elements of an array.
    var count: Int = 0
    /// A bit in each word for each key. A key whose two bits are not both set is new.
    var keyBits: (UInt64, UInt64) = (0, 0)
    var state: State = .blank
    var holding: Holding = .never
    /// Whether it belongs to the model of the level before it.
    let isBranch: Bool
    /// Whether a key that comes twice is an error. Otherwise the last one wins.
    var refusesDuplicates: Bool

    /// What it was before the level began.
    let outerKeyMode: KeyMode

    var kind: Event.Kind? {
        switch state {
        case .array: .array
        case .object, .indexedObject: .object
        case .blank, .complete, .drafted: nil
        }
    }
}

// How levels begin and end, and how what they have written is taken back.
extension EncodingSession {
    /// Returns its serial.
    @inline(__always) @discardableResult
    func beginLevel(serial: Int? = nil, isBranch: Bool, refusesDuplicates: Bool) -> Int {
        let serial = serial ?? nextSerial()
        levels.append(
            Level(
                serial: serial, start: tokens.position, depth: tokens.depth, trailCount: trail.count,
                firstMember: members.count, isBranch: isBranch, refusesDuplicates: refusesDuplicates,
                outerKeyMode: keyMode))
        return serial
    }

    /// Begins the level of a model, and puts one step on the trail. Returns the serial.
    ///
    /// - Parameter type: Nil for a strategy's closure.
    @inline(never)
    func beginModel(of type: TypeCache.Reference<AnyTypeEncoder>?) throws -> Int {
        try checkStack()
        trail.steps.append(type.map { .type($0) } ?? .closure)
        let serial = beginLevel(isBranch: false, refusesDuplicates: type?.with(\.isReversible) == true)
        if let type { applyKeyRules(of: type) }
        return serial
    }

    @inline(never)
    func endModel(_ serial: Int) throws {
        do {
            if levels.top.serial != serial { try endLevels(above: lastModelIndex) }
            let outerKeyMode = levels.top.outerKeyMode
            try endLevel()
            keyMode = outerKeyMode
            trail.steps.removeLast()
        } catch {
            dropModel()
            throw error
        }
    }

    /// After an error. The caller takes the text back.
    @inline(never)
    func dropModel() {
        keyMode = levels[lastModelIndex].outerKeyMode
        dropLevels(from: lastModelIndex)
    }

    var lastModelIndex: Int { levels.elements.lastIndex { !$0.isBranch } ?? 0 }

    func indexOfLevel(_ serial: Int) -> Int? {
        levels.elements.lastIndex { $0.serial == serial }
    }

    /// Completes the text of the last level.
    @inline(__always)
    func endLevel() throws {
        if levels.top.state == .object, !sortsKeys {
            try tokens.close(.object)
        } else if levels.top.state != .complete {
            try completeText()
        }
        members.setCount(levels.top.firstMember)
        levels.removeLast()
    }

    /// Ends the nested containers that are still open.
    @inline(never)
    func endLevels(above index: Int) throws {
        while levels.count - 1 > index {
            let level = levels.top
            try endLevel()
            if case .branch(let branch) = trail.steps[level.trailCount - 1] { trail.branches[branch].ended = level }
            trail.cut(to: level.trailCount - 1)
        }
    }

    /// Each level has one step of the trail, which goes with it.
    func dropLevels(from index: Int) {
        let level = levels[index]
        drafts[level.serial] = nil
        keySets.removeLast(max(keySets.count - index, 0))
        members.setCount(level.firstMember)
        trail.cut(to: level.trailCount - 1)
        levels.setCount(index)
    }

    /// Removes the child of the last level whose writing has thrown, since the model may catch the error and go on.
    @inline(never)
    func takeBackChild(from start: Int, key: String?) {
        if let key, levels.top.state == .indexedObject { keySets[levels.count - 1].remove(key) }
        if members.count > levels.top.firstMember, members.top.start == start { members.removeLast() }
        takeBack(to: start, depth: levels.top.depth + 1)
    }

    func takeBack(to position: Int, depth: Int) {
        tokens.depth = depth
        if (try? checkUnsent(position)) != nil { tokens.takeBack(to: position) }
    }

    /// Fails the session if the text from a position on has begun to leave.
    func checkUnsent(_ position: Int) throws {
        // The byte before is needed too, since a closing bracket looks at it.
        guard position <= tokens.sentCount, tokens.sentCount > 0 else { return }
        let error = refusal(
            "The model went back to a value that has left for the destination: it wrote a key twice, wrote to a container "
                + "after a later one, or caught an error. Write each part once and in order, or encode to Data.")
        fail(with: error)
        throw error
    }

    func fail(with error: any Error) {
        failure = failure ?? error
    }

    /// The text of a value at some depth, which is no part of the document yet.
    ///
    /// - Parameter keepsTickets: True for a text that only goes into a draft. See `ParkedTexts`.
    func text(atDepth depth: Int, keepsTickets: Bool = false, _ write: () throws -> Void) throws -> [UInt8] {
        let (start, outerDepth, outerSendAt) = (tokens.position, tokens.depth, sendAt)
        (tokens.depth, sendAt) = (depth, .max)
        defer {
            tokens.takeBack(to: start)
            (tokens.depth, sendAt) = (outerDepth, outerSendAt)
        }
        try write()
        if !keepsTickets { try restoreParked(from: start) }
        return [UInt8](copying: tokens.value(from: start))
    }

    /// Moves the value of the model at `index`, which is the last model, out of the text.
    func draft(ofModelAt index: Int) throws -> Draft {
        if let draft = drafts[levels[index].serial] { return draft }
        try checkUnsent(levels[index].start)
        try endLevels(above: index)
        let level = levels.top
        if let kind = level.kind { try tokens.close(kind) }
        let draft = level.state == .blank ? Draft(.blank) : draftOfValue(from: level.start)
        // To be sorted, and written, again.
        if level.kind != nil { _ = try draft.expand() }
        tokens.takeBack(to: level.start)
        members.setCount(level.firstMember)
        (levels.top.state, drafts[level.serial]) = (.drafted, draft)
        return draft
    }

    @inline(never)
    private func completeText() throws {
        let level = levels.top
        switch level.state {
        case .blank: try writeEmptyObject()
        case .array: try tokens.close(.array)
        case .complete: break
        case .drafted: try drafts.removeValue(forKey: level.serial)?.write(to: self)
        case .object
        where !ParkedTexts.isWorthwhile(byteCount: tokens.position - level.start, depth: tokens.depth) || !mayPark:
            try sortMembers()
            try tokens.close(.object)
        case .object, .indexedObject:
            if level.state == .indexedObject { keySets.removeLast(keySets.count - (levels.count - 1)) }
            try tokens.close(.object)
            guard sortsKeys else { return }
            let draft = draftOfValue(from: level.start)
            _ = try draft.expand()
            tokens.takeBack(to: level.start)
            try draft.write(to: self)
        }
        if parked != nil, isRewritten(level), !mayPark { try restoreAllParked(from: level.start) }
    }

    /// A draft of the last value in the buffer.
    func draftOfValue(from start: Int) -> Draft { draft(of: [UInt8](copying: tokens.value(from: start))) }

    /// A draft of a text that may have tickets.
    func draft(of text: [UInt8]) -> Draft { Draft(.text(text), parked: parked) }
}
