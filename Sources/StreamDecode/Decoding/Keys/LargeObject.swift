/// An object that is too large for the window, opened by key.
///
/// It reads only as far as the key that is asked for, and remembers the name of each member that it passes.
final class LargeObject {
    /// How many of the objects that one model has opened may keep a window.
    private static let maxObjectsWithWindows: Int = 16

    /// The type that the object was last opened with, for coding paths.
    var keyType: KeyType?
    /// The keys that have been passed, as they are written, or nil once they are too many to be worth searching.
    @exclusivity(unchecked) private(set) var writtenKeys: [String]? = []
    private let children: LargeChildren
    /// A member's position in it is its ordinal.
    private let index: KeyIndex
    /// A key that is not valid Unicode, which spoils the object as it would have on opening a small one.
    private var keyFailure: (any Error)?
    private let keyLeniency: LenientRules
    /// A custom key strategy and `onRepair` run while the names are added.
    private var calls: CallGuard = CallGuard()

    init(_ container: LargeContainer, object: Node, naming: KeyNaming) {
        self.children = LargeChildren(container, at: object)
        self.index = KeyIndex(naming: naming)
        self.keyLeniency = object.leniency
        let session = object.session
        guard let model = session.runningModels.indices.last else { return }
        var opened = session.runningModels[model].largeObjects.take() ?? []
        opened.append(self)
        opened.dropLast(Self.maxObjectsWithWindows).last?.children.releaseWindows()
        session.runningModels[model].largeObjects = opened
    }

    func ordinal(of key: String, in object: Node) throws -> Int? {
        while true {
            let winner = index.winner(for: key, isMapped: object.facts.contains(.isMapped))
            if try winner.isUnbeatable || !passRun() { return winner.position }
        }
    }

    func value(for key: String, in object: Node) throws -> Node? {
        guard let ordinal = try ordinal(of: key, in: object) else { return nil }
        let (context, valueIndex) = try children.child(at: ordinal)
        context.openedObjects.outer = OpenedObjects.Opening(
            keyType: keyType.map { TypeCache.Reference($0) }, naming: index.naming)
        // The run may have been parsed again since the strategy named its members.
        if index.naming.isCustom { context.locator.memory.customNames[valueIndex] = key }
        return object.moved(to: context).at(valueIndex)
    }

    func names() throws -> [String] {
        while try passRun() {}
        return index.names
    }

    /// Checks the keys that the model never got to, without remembering them.
    func finish() throws {
        if let keyFailure { throw keyFailure }
        var rest = children.rest
        children.releaseWindows()
        while let run = try rest.next() {
            for member in members(in: children.context(for: run))
            where member.keyToken.hasEscapes || !member.keyToken.text.isASCII {
                _ = try member.writtenKey()
            }
        }
    }

    private func members(in context: RunContext) -> some Sequence<Node> {
        context.run.values.lazy.map(Node(rootOf: context).allowing(keyLeniency).at)
    }

    private func passRun() throws -> Bool {
        if let keyFailure { throw keyFailure }
        try calls.enter()
        defer { calls.leave() }
        guard let context = try children.passRun() else { return false }
        do {
            try addMembers(in: context)
        } catch {
            keyFailure = error
            throw error
        }
        return true
    }

    private func addMembers(in context: RunContext) throws {
        let firstOrdinal = context.run.firstOrdinal
        // The index doubles when it grows.
        if firstOrdinal.leadingZeroBitCount != children.count.leadingZeroBitCount {
            let bytesPerKey = KeyNumbers.bytesPerName * index.naming.namesPerKey
            try Node(rootOf: context).checkMemory(count: children.count, stride: bytesPerKey)
        }
        if children.count > KeyCache.maxMembers { writtenKeys = nil }
        for (position, member) in members(in: context).enumerated() {
            let key = try index.add(member, at: firstOrdinal + position, in: children.location.codingPath)
            writtenKeys?.append(key)
        }
    }
}
