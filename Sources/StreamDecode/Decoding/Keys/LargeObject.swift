/// A large object that a model has opened by key.
///
/// It reads only as far as the key that is asked for, and remembers the name of each member that it passes.
final class LargeObject: MemberIndex {
    /// How many of the objects that one model has opened may keep a window.
    private static let maxObjectsWithWindows: Int = 16

    /// The type that the object was last opened with, for coding paths.
    private var keyType: KeyType?
    /// The keys that have been passed, as they are written, or nil once they are too many to be worth searching.
    private(set) var writtenKeys: [String]? = []
    private let children: LargeChildren
    private var named: NamedMembers
    /// A key that is not valid Unicode, which spoils the object as it would have on opening a small one.
    private var keyFailure: (any Error)?
    private let replacesUnicode: Bool
    /// A custom key strategy and `onRepair` run while the names are added.
    private var calls: CallGuard = CallGuard()

    init(_ container: LargeContainer, object: Node, naming: KeyNaming) {
        self.children = LargeChildren(container, at: object)
        self.named = NamedMembers(naming: naming)
        self.replacesUnicode = object.leniency.contains(.replacesUnicode)
        super.init()
        let session = object.session
        guard let model = session.runningModels.indices.last else { return }
        var opened = session.runningModels[model].largeObjects.take() ?? []
        opened.append(self)
        opened.dropLast(Self.maxObjectsWithWindows).last?.children.releaseWindows()
        session.runningModels[model].largeObjects = opened
    }

    override func open(with keyType: KeyType, object: Node) {
        self.keyType = keyType
    }

    override func value(for key: String, in object: Node) throws -> Node? {
        guard let ordinal = try find(key) else { return nil }
        let (context, index) = try children.child(at: ordinal)
        context.locator.outerKeyType = keyType
        if named.naming.isCustom || named.naming.ownRuleCount > 0 { context.locator.customNames[index] = key }
        return object.moved(to: context).at(index)
    }

    override func contains(_ key: String, in object: Node) throws -> Bool {
        try find(key) != nil
    }

    override func names(in object: Node) throws -> [String] {
        while try passRun() {}
        return named.listedNames
    }

    /// Checks the keys that the model never got to, without remembering them.
    func finish() throws {
        if let keyFailure { throw keyFailure }
        var rest = children.rest
        children.releaseWindows()
        while let run = try rest.next() {
            let first = self.first(in: children.context(for: run))
            for value in run.values.lazy.map(first.at) where value.keyToken.hasEscapes || !value.keyToken.text.isASCII {
                _ = try value.writtenKey()
            }
        }
    }

    private func first(in context: RunContext) -> Node {
        Node(rootOf: context).allowing(replacesUnicode ? .replacesUnicode : [], furtherIn: false)
    }

    private func find(_ key: String) throws -> Int? {
        while true {
            let claim = named.bestClaim(for: key)
            if try claim?.isUnbeatable == true || !passRun() { return claim?.position }
        }
    }

    private func passRun() throws -> Bool {
        if let keyFailure { throw keyFailure }
        try calls.enter()
        defer { calls.leave() }
        guard let context = try children.passRun() else { return false }
        do {
            try addNames(from: first(in: context))
        } catch {
            keyFailure = error
            throw error
        }
        return true
    }

    private func addNames(from first: Node) throws {
        let (run, naming) = (first.context.run, named.naming)
        // The table doubles when it grows.
        if run.firstOrdinal.leadingZeroBitCount != children.count.leadingZeroBitCount {
            try first.checkMemory(count: children.count, stride: ClaimTable.bytesPerName * naming.namesPerKey)
        }
        for (position, index) in run.values.enumerated() {
            let value = first.at(index)
            let key = try value.writtenKey()
            if children.count > KeyTable.maxMembers { writtenKeys = nil } else { writtenKeys?.append(key) }
            let names = naming.keepsKeys ? nil : naming.names(for: key, codingPath: children.location.codingPath)
            named.add(key, names: names, isNull: value.kind == .null, position: run.firstOrdinal + position)
        }
    }
}
