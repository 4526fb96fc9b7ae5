/// A large object that a model has opened by key.
///
/// It reads only as far as the key that is asked for, and remembers where each member that it passes lies. A member
/// that is no longer in the window is parsed again from there.
final class LargeObject: MemberIndex {
    private struct Member {
        let key: String
        let value: Value

        enum Value {
            case small(start: TextPosition, end: Int)
            indirect case large(Run)
        }
    }

    /// The type that the object was last opened with, for coding paths.
    var keyType: KeyType?
    private let location: Location
    private var walk: ChildWalk
    private var named: NamedMembers
    private var members: [Member] = []
    /// The run that was passed last, with the index of each of its values.
    private var latest: (run: Run, valueIndices: [Int])?
    /// A key that is not valid Unicode, which spoils the object as it would have on opening a small one.
    private var keyFailure: (any Error)?
    /// The rules for the keys, and where their repairs go.
    private let mode: Mode
    private let session: Session
    /// The members that were looked up last, so that a model that goes into one again finds its index still there.
    private var recent: [(position: Int, scope: Scope)] = []

    private static let maxRecentMembers: Int = 8
    /// How many of the objects that one model has opened may keep a window.
    private static let maxObjectsWithWindows: Int = 16

    init(_ container: LargeContainer, object: Node, naming: KeyNaming) {
        self.location = object.location
        self.walk = ChildWalk(container)
        self.named = NamedMembers(naming: naming)
        self.mode = object.mode
        self.session = object.session
        super.init()
        session.unfinishedObjects?.append(self)
        session.unfinishedObjects?.dropLast(Self.maxObjectsWithWindows).last?.releaseWindows()
    }

    override func value(for key: String, in object: Node) throws -> Node? {
        guard let position = try find(key) else { return nil }
        if let known = recent.first(where: { $0.position == position }) { return object.moved(to: known.scope) }
        let member = members[position]
        let run: Run
        switch member.value {
        case .large(let large):
            run = large
        case .small(let start, let end):
            if let latest, position >= members.count - latest.run.count {
                run = latest.run.value(at: latest.valueIndices[position - members.count + latest.run.count])
            } else {
                run = try walk.container.document.rereadValue(from: start, to: end)
            }
        }
        let place = location.appending(.key(member.key), as: keyType?.key(named: key) ?? DynamicKey(key))
        let scope = Scope(run, place: .value(place), session: session)
        if run.window[run.firstValueIndex].kind == .object {
            recent = recent.suffix(Self.maxRecentMembers - 1) + [(position, scope)]
        }
        return object.moved(to: scope)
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
        var rest = walk
        releaseWindows()
        while let run = try rest.next() {
            try forEachValue(in: run) { if !$0.hasPlainKey { _ = try $0.writtenKey() } }
        }
    }

    private func releaseWindows() {
        (latest, recent) = (nil, [])
        walk.releaseReader()
    }

    private func find(_ key: String) throws -> Int? {
        while true {
            let claim = named.bestClaim(for: key)
            if try claim?.isUnbeatable == true || !passRun() { return claim?.position }
        }
    }

    private func passRun() throws -> Bool {
        if let keyFailure { throw keyFailure }
        guard !walk.isFinished else { return false }
        // Letting go of the window lets the reader reuse it.
        latest = nil
        recent.removeAll { $0.scope.run.large == nil }
        guard let run = try walk.next() else { return false }
        var indices: [Int] = []
        do {
            try forEachValue(in: run) { value in
                let key = try value.writtenKey()
                named.add(
                    named.naming.names(for: key, codingPath: location.codingPath), isNull: value.kind == .null,
                    position: members.count)
                members.append(Member(key: key, value: Self.remember(value.index, in: run)))
                indices.append(value.index)
            }
        } catch {
            keyFailure = error
            throw error
        }
        latest = (run, indices)
        return true
    }

    private static func remember(_ index: Int, in run: Run) -> Member.Value {
        guard run.large == nil else { return .large(run.value(at: index)) }
        return .small(
            start: run.window.position(at: run.window[index].tokenStart),
            end: run.window.view.endOffset(ofValueAt: index))
    }

    private func forEachValue(in run: Run, _ body: (Node) throws -> Void) rethrows {
        let first = Node(rootOf: Scope(run, place: .inside(location), session: session)).with(mode)
        for index in run.values { try body(first.at(index)) }
    }
}

extension Node {
    fileprivate var hasPlainKey: Bool { !keyToken.hasEscapes && keyToken.text.isASCII }

    /// Runs a model's initialiser on a large value, and then checks the keys of the objects that it opened, so that a
    /// bad key has the effect that it has in a small object.
    @inline(never)
    func finishingLargeObjects<Model>(_ decode: () throws -> Model) throws -> Model {
        let outer = session.unfinishedObjects.take()
        session.unfinishedObjects = []
        let result = Result(catching: decode)
        let opened = session.unfinishedObjects ?? []
        session.unfinishedObjects = outer
        for object in opened.reversed() { try object.finish() }
        return try result.get()
    }
}
