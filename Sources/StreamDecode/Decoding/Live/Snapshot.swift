/// One reading of a document that is still arriving.
///
/// While it reads what is open the session `isProvisional`. A value that has closed is read as `decode` reads it.
final class Snapshot {
    let built: BuiltValues
    /// The innermost one.
    var model: OpenModel = OpenModel()
    /// How often a model has asked for something that has not arrived whole.
    private(set) var earlyReads: Int = 0
    /// The open containers whose children a model has gone through by itself.
    private(set) var steppedContainers: [Int] = []
    private let view: GrowingDocument.View
    private var shortenedContainers: [Int] = []
    /// The last error of a value that has closed, which no more input can cure.
    private var settledError: (any Error)?

    init(_ view: GrowingDocument.View, built: BuiltValues) {
        (self.view, self.built) = (view, built)
        built.onceOpen.formUnion(view.openContainers)
    }

    var openText: String { view.openText ?? "" }

    func isOpen(_ node: Node) -> Bool { node.kind == .openString || view.openContainers.contains(node.index) }

    func noteNotArrived() {
        model.note(.notArrived)
        earlyReads += 1
    }

    fileprivate func noteStepping(through index: Int) {
        steppedContainers.append(index)
        earlyReads += 1
    }

    /// Runs a read whose outcome more input cannot change.
    func settling<Value>(_ node: Node, _ read: () throws -> Value) throws -> Value {
        // The errors and repairs of a case that may be the wrong one must not count.
        guard !model.isUndecided else { throw NotArrived() }
        let wasProvisional = node.session.isProvisional
        node.session.isProvisional = isOpen(node)
        defer { node.session.isProvisional = wasProvisional }
        do { return try read() } catch {
            settledError = error
            throw error
        }
    }

    /// Runs the read of an open value. It is nil if that fails for any other reason than a value that has closed.
    func attempting<Value>(in session: Session, _ read: () throws -> Value) throws -> Value? {
        // An equal error that came before, and was made up for, must not be taken for this value's.
        let earlier = settledError.take()
        defer { settledError = settledError ?? earlier }
        do { return try read() } catch {
            guard session.isRepairable(error), settledError.map(error.repeats) != true else { throw error }
            return nil
        }
    }

    /// Takes the open child out of the last container that was stepped through, for a model that has failed on it.
    /// Returns false if none after the first `count` has one.
    func hideOpenChild(ofSteppedAfter count: Int, in context: RunContext) -> Bool {
        while steppedContainers.count > count, let index = steppedContainers.popLast() {
            guard view.openText != nil || index != view.openContainers.last, !shortenedContainers.contains(index) else {
                continue
            }
            let opening = view.window[index]
            view.window.events[index].close(
                with: Event(opening.kind, offset: 0, length: Int(opening.length) - 1, span: Int(opening.span)))
            shortenedContainers.append(index)
            (context.kept.members, context.kept.elements) = ([:], [:])
            context.wideObjects = WideObjects()
            return true
        }
        return false
    }

    /// The index of a long object's keys, which lasts from one snapshot to the next. Nil for a short one.
    func keyIndex(of object: Node, naming: KeyNaming) throws -> KeyIndex? {
        let bytes = object.context.events.endOffset(ofValueAt: object.index) - object.event.offset
        return bytes > 4096 ? try built.keyIndex(of: object, naming: naming) : nil
    }

    /// Reads a collection, of which earlier snapshots have built the first children.
    ///
    /// - Parameter add: Reads a child into the collection, and returns what takes it out again.
    func grow<Value>(
        _ empty: Value, from node: Node, by decoder: AnyTypeDecoder,
        add: (Node, inout Value) throws -> BuiltValues.Growth<Value>.Undo?
    ) throws -> Value {
        try node.checkStack()
        let (key, events, hasKeys) = (BuiltValues.Key(node, by: decoder), node.context.events, node.kind == .object)
        let growth = built.growths[key] as? BuiltValues.Growth<Value> ?? .init(empty, nextIndex: node.children.index)
        built.growths[key] = growth
        growth.removeOpenChild()
        var rest = events.siblings(
            from: growth.nextIndex, count: Int(node.event.length) - growth.closedCount, hasKeys: hasKeys)
        while let child = rest.next().map(node.at) {
            guard !isOpen(child) else {
                growth.undo = try add(child, &growth.value)
                built.removalsOfOpenChildren.append(growth.removeOpenChild)
                break
            }
            // The collection keeps the child, so nothing else needs to.
            let closed = child.settled.removing(built.onceOpen.contains(child.index) ? [] : .isLive)
            _ = try settling(closed) { try add(closed, &growth.value) }
            (growth.closedCount, growth.nextIndex) = (growth.closedCount + 1, rest.index)
        }
        return growth.value
    }
}

extension Node {
    /// Nil unless this value may have been read by an earlier snapshot, or be read by a later one.
    var snapshot: Snapshot? { facts.contains(.isLive) ? context.snapshot : nil }

    /// Whether this is a value of a snapshot whose end has not arrived.
    var isOpen: Bool { snapshot?.isOpen(self) == true }

    /// With defaults for what has not arrived.
    var unfinished: Node { allowing(.fillsMissing, furtherIn: true).adding(.isUnfinished) }

    /// Under the rules of `decode` again.
    var settled: Node {
        let isOwnRule = session.leniency.contains(.fillsMissing) || innerLeniency.contains(.fillsUnreadable)
        return (isOwnRule ? self : without(.fillsMissing, furtherIn: true)).removing(.isUnfinished)
    }

    /// Call it before a model is shown all the children of a container.
    @inline(__always)
    func noteStepping() {
        if facts.contains(.isUnfinished), isOpen { snapshot?.noteStepping(through: index) }
    }
}
