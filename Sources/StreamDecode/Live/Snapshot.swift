/// One reading of a document that is still arriving.
///
/// While it reads what is open the session `isProvisional`. A value that has closed is read as `decode` reads it.
final class Snapshot: LiveReading {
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

    static func decoder<Value>(before base: TypeDecoder<Value>) -> TypeDecoder<Value> { LiveDecoder(base) }

    func note(_ read: LiveRead, at node: Node) {
        switch read {
        case .absentKey where isOpen(node): noteNotArrived()
        case .allChildren where node.facts.contains(.isUnfinished) && isOpen(node):
            steppedContainers.append(node.index)
            earlyReads += 1
        case .wholeTag: model.note(.whole)
        case .onlyCase: model.hasOpenChoice = false
        case .absentKey, .allChildren: break
        }
    }

    func noteNotArrived() {
        model.note(.notArrived)
        earlyReads += 1
    }

    /// What more input may yet bring counts as absent.
    static func resolve<Value>(_ asked: WantedValue, by decoder: TypeDecoder<Value>) throws -> Value? {
        var wanted = asked
        let (snapshot, isAbsent) = (wanted.owner.snapshot, wanted.value == nil && wanted.failure == nil)
        let isPending =
            wanted.failure is NotArrived || wanted.value?.kind == .openString || isAbsent && wanted.owner.isOpen
        if let snapshot, !isPending {
            wanted.changeRules(\.settled)
            return try snapshot.settling(wanted.value ?? wanted.owner) { try decoder.resolve(wanted) }
        }
        if isPending {
            if wanted.role == .element || wanted.role == .key { return nil }
            guard wanted.role == .property else { throw NotArrived() }
            (wanted.value, wanted.failure) = (nil, nil)
            // The keys that would show the object to be the model's may be still to come.
            wanted.owner.context.optionalObject = OptionalObject()
        }
        wanted.changeRules { $0.removing(.isUnfinished) }
        return try decoder.resolve(wanted)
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
}

extension Node {
    var snapshot: Snapshot? { live as? Snapshot }

    /// With defaults for what has not arrived.
    var unfinished: Node { allowing(.fillsMissing, furtherIn: true).adding(.isUnfinished) }

    /// Under the rules of `decode` again.
    var settled: Node {
        let isOwnRule = session.leniency.contains(.fillsMissing) || innerLeniency.contains(.fillsUnreadable)
        return (isOwnRule ? self : without(.fillsMissing, furtherIn: true)).removing(.isUnfinished)
    }
}

extension TypeDecoders {
    static let forSnapshots: TypeDecoders = TypeDecoders(live: Snapshot.self, makeForModel: makeForModel)
}

/// What a model or collection has met so far in a value whose end has not arrived.
struct OpenModel {
    enum FirstString {
        case unread, whole, notArrived
    }

    var index: Int = -1
    var isEnum: Bool = false
    /// For an enum this is its tag.
    private(set) var firstString: FirstString = .unread
    /// Whether it has tried its own value as a type that more input may yet fit.
    var hasOpenChoice: Bool = false

    /// Whether its case may rest on half a tag, on a default, or on a try that came too early.
    var isUndecided: Bool { isEnum && (firstString == .notArrived || hasOpenChoice) }

    mutating func note(_ string: FirstString) {
        if firstString == .unread { firstString = string }
    }

    /// The tag may be inside another model. One further in stops being read once it has closed, so it decides nothing.
    mutating func note(stringOf inner: OpenModel) {
        if inner.index == index || inner.firstString == .notArrived { note(inner.firstString) }
    }
}
