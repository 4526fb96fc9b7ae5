/// Steers a reader to what some paths name, skipping everything else, and keeps the values of other paths on the way.
///
/// All its state is in properties, so a call that throws `NeedsInput` can simply be repeated.
final class PathSelector {
    /// The paths that still match at some place.
    private struct Matching {
        /// Indices into `followed`.
        var followed: PathSet = PathSet()
        /// Indices into `keptPaths`.
        var kept: [Int] = []

        var isEmpty: Bool { followed.isEmpty && kept.isEmpty }
    }

    /// A container that was entered because some path goes on inside it.
    private struct Level {
        var matching: Matching
        /// The path whose records it holds. The paths do not overlap, so no other goes on inside it.
        var recordsOf: Int?
        var keysSeen: [String] = []
        /// Whether it is a record of JSON Lines that shares its line.
        var sharesLine: Bool = false
        var parents: [FoundParent] = []
    }

    @exclusivity(unchecked) private(set) var readers: ReaderStack
    let followed: [FollowedPath]
    private let keptPaths: [[JSONPath.Component]]
    /// 1 if the paths start with the index of a top-level value, so that the first level is no container.
    private let topLevels: Int
    private var levels: [Level] = []
    /// The steps to the innermost level, and to its child if `arriving` is set.
    private var path: [JSONPath.Component] = []
    /// Set while the reader stands before a value whose step has been taken.
    private var arriving: Matching?
    /// A record that waits while the kept paths inside it are looked at.
    private var heldRecord: Run?
    /// The same for a match, or for a value that stands where a container should. Several paths may want the latter.
    private var heldValues: [SelectedRecords] = []
    /// A large parent that the reader is passing for the first time.
    private var passing: (parent: LargeContainer, level: Level)?
    private(set) var kept: KeptValues
    /// For the target `container`: the start of the first one.
    private(set) var firstOpening: Bookmark?
    private var familyLink: Families.Link?

    /// - Parameters:
    ///   - isIndexed: Whether the paths are to be followed in each top-level value.
    ///   - input: That of the reader, unless parents are to be held whole.
    init(
        reader: EventReader, paths: [RecordPath], keeping: [JSONPath] = [], isIndexed: Bool = false,
        rereading input: TextInput? = nil
    ) {
        self.readers = ReaderStack(reader, rereading: input)
        self.followed = paths.map {
            FollowedPath($0, isIndexed: isIndexed, options: reader.options)
        }
        self.keptPaths = keeping.map { (isIndexed ? [.anyElement] : []) + $0.components }
        self.topLevels = isIndexed ? 1 : 0
        self.kept = KeptValues(count: keeping.count)
        var matching = Matching(kept: Array(keeping.indices))
        for index in paths.indices where paths[index].target != .topLevel { matching.followed.insert(index) }
        self.arriving = isIndexed ? nil : matching
        self.levels = isIndexed ? [Level(matching: matching, recordsOf: matching.followed.isEmpty ? 0 : nil)] : []
    }

    /// Prepares for a part, in which the one path need not match. Returns false if that cannot lead to its start.
    func resume(at start: Bookmark?) -> Bool {
        let only = followed[0]
        only.miss.settle()
        guard let open = start?.open else { return true }
        guard topLevels == 0 || open.first?.isObject == false else { return false }
        (levels, path, arriving) = ([], open.dropLast().map(\.step), nil)
        func leads(_ wanted: [JSONPath.Component], to depth: Int) -> Bool {
            wanted.count >= depth && zip(wanted, path.prefix(depth)).allSatisfy { $0.matches($1) }
        }
        for depth in open.indices {
            let holdsRecords = depth == only.recordsDepth
            guard holdsRecords ? depth == open.count - 1 : depth < only.steps.count else { return false }
            var matching = Matching(
                kept: keptPaths.indices.filter { keptPaths[$0].count > depth && leads(keptPaths[$0], to: depth) })
            if !holdsRecords, only.steps[depth].isWildcard { matching.followed.insert(0) }
            levels.append(Level(matching: matching, recordsOf: holdsRecords ? 0 : nil))
        }
        return leads(only.steps, to: path.count)
            && (only.target != .object || recordsPath == nil || open.last?.isObject == true)
    }

    /// Lets it hand over small parents together, for a caller that decodes them in turn with their records.
    func allowFamilies() {
        familyLink = followed.count == 1 && keptPaths.isEmpty ? Families.Link(along: followed[0]) : nil
    }

    /// The location of the value that `seekValue` found.
    var location: Location { Location(path) }

    /// Leaves the reader before the value at the path.
    func seekValue() throws {
        _ = try nextRecords()
    }

    /// The next records, or nil once the rest of the document has been checked.
    func nextRecords() throws -> SelectedRecords? {
        let first = followed[0]
        if first.target == .topLevel, keptPaths.isEmpty { return try reader.peek() == nil ? nil : takeRecords(of: 0) }
        while true {
            try readers.leave(toDepth: levels.count - topLevels)
            if let (parent, level) = passing.take() {
                try readers.reenter(parent)
                levels.append(level)
            }
            if arriving == nil, let index = recordsPath, let record = heldRecord.take() {
                return records(in: record, of: index)
            }
            if arriving == nil, levels.count == heldValues.first?.location.components.count {
                return heldValues.removeFirst()
            }
            guard let event = try reader.peek() else {
                return try followed.compactMap(\.miss.error).first.map { throw $0 }
            }
            if let matching = arriving {
                if first.target == .value, !matching.followed.isEmpty, path.count == first.steps.count { return nil }
                do { try visit(event, matching: matching) } catch let error as DecodingError {
                    throw placing(error, at: event)
                }
            } else if event.kind.isEnd || levels[levels.count - 1].matching.isEmpty && recordsPath == nil {
                try leaveLevel()
            } else if event.kind == .brokenLine {
                return records(in: reader.takeRun(maxCount: 1), of: 0)
            } else if let index = recordsPath, levels[levels.count - 1].matching.kept.isEmpty {
                return try takeRecords(of: index)
            } else if let families = try takeFamilies() {
                guard families.arrays.contains(where: { $0 != nil }) else { continue }
                var records = selecting(families.whole, as: .records, of: 0)
                records.families = families
                return records
            } else {
                try stepToChild(event)
            }
        }
    }

    private var reader: EventReader { readers.current }

    /// The path whose records the reader is among.
    private var recordsPath: Int? { levels.isEmpty ? nil : levels[levels.count - 1].recordsOf }

    private func takeRecords(of index: Int) throws -> SelectedRecords {
        try gatherRecord()
        return records(in: reader.takeRun(maxBytes: reader.options.limits.maxRecordBytes), of: index)
    }

    /// Until the path has matched, each parent is needed to explain a miss.
    private func takeFamilies() throws -> Families? {
        guard let familyLink, levels.count - 1 == familyLink.depth, followed[0].miss.isSettled, !sharesLine else {
            return nil
        }
        return try Families(takingFrom: reader, along: familyLink)
    }

    private var sharesLine: Bool { levels.count > 1 && levels[1].sharesLine }

    /// Only a part can start inside a list with gaps.
    private func records(in run: Run, of index: Int) -> SelectedRecords {
        selecting(run, as: followed[index].wantsArray && run.hasKeys ? .listMembers : .records, of: index)
    }

    private func selecting(_ run: Run, as role: SelectedRecords.Role, of index: Int) -> SelectedRecords {
        SelectedRecords(
            run: run, location: location, role: role, sharesLine: sharesLine,
            pathIndex: index,
            parents: followed[index].parents.map { parent in
                parent.depth < levels.count ? levels[parent.depth].parents.first { $0.number == parent.number } : nil
            })
    }

    private func gatherRecord() throws {
        try reader.gatherRecord(path: JSONPath(path + [nextStep]))
    }

    private var nextStep: JSONPath.Component {
        guard reader.innermost.isObject else { return .index(reader.innermost.count) }
        return .key(reader.window.repairedString(of: reader.window[reader.index]))
    }

    private func stepToChild(_ event: Event) throws {
        let (depth, isAmongRecords) = (levels.count - 1, recordsPath != nil)
        if isAmongRecords {
            try gatherRecord()
            heldRecord = reader.peekRun(maxCount: 1)
        }
        let (step, parent) = (nextStep, levels[depth].matching)
        var child = Matching(kept: parent.kept.filter { keptPaths[$0][depth].matches(step) })
        var mayMiss = false
        // A key or an index matches once, so the first of two equal keys wins.
        for index in parent.followed {
            let wanted = followed[index].steps[depth]
            mayMiss = mayMiss || !followed[index].miss.isSettled
            guard wanted.matches(step) else { continue }
            child.followed.insert(index)
            if !wanted.isWildcard { levels[depth].matching.followed.remove(index) }
        }
        levels[depth].matching.kept.removeAll { child.kept.contains($0) && !keptPaths[$0][depth].isWildcard }
        if case .key(let key) = step {
            if !child.followed.isEmpty, reader.window.token(of: event).string == nil,
                !reader.options.replacesInvalidUnicode
            {
                throw reader.window.invalidUnicodeError(for: event, path: JSONPath(path))
            }
            if mayMiss, levels[depth].keysSeen.count <= PathMiss.maxKeysListed {
                levels[depth].keysSeen.append(String(excerptOf: key.utf8))
            }
            reader.advance()
        }
        for index in child.kept where keptPaths[index][depth].isWildcard && (!child.followed.isEmpty || isAmongRecords)
        {
            kept.startBranch(index)
        }
        path.append(step)
        arriving = child
    }

    private func visit(_ event: Event, matching: Matching) throws {
        // All that may wait for input comes first.
        for index in matching.followed where try followed[index].role(at: path, in: reader) != nil {
            try reader.gatherRecord(path: JSONPath(path))
        }
        for index in matching.kept where keptPaths[index].count == path.count {
            try reader.gatherRecord(path: JSONPath(path))
            kept.keep(try reader.peekRun(maxCount: 1).detached(), at: location, index: index)
        }
        var level = Level(matching: Matching(kept: matching.kept.filter { keptPaths[$0].count > path.count }))
        level.sharesLine = event.sharesLine
        let large = event.kind == .object ? try findParents(of: matching.followed, for: &level) : nil

        for index in matching.followed {
            let (one, choosesTarget) = (followed[index], followed[index].target == .container)
            var verdict = FollowedPath.Verdict.passOver
            let role = large == nil ? try one.role(at: path, in: reader) : nil
            do { verdict = try one.arrive(at: event.kind, as: role, location) } catch let miss as DecodingError {
                try postpone(placing(miss, at: event), of: one)
            }
            switch verdict {
            case .take(let role): heldValues.append(selecting(reader.peekRun(maxCount: 1), as: role, of: index))
            case .takeChildren: level.recordsOf = index
            case .goInside: level.matching.followed.insert(index)
            case .passOver: break
            }
            if choosesTarget, one.target != .container { noteFirstOpening(event) }
        }
        arriving = nil
        if let large {
            passing = (large, level)
        } else if event.kind.isContainer, level.recordsOf != nil || !level.matching.isEmpty {
            reader.advance()
            levels.append(level)
        } else {
            reader.skipOrEnter()
            _ = path.popLast()
        }
    }

    /// Gives the level the parents that the object at the reader is. Returns the object if it is large, and so entered.
    private func findParents(of paths: PathSet, for level: inout Level) throws -> LargeContainer? {
        var leadingKeys: [(number: Int, key: String)] = []
        for index in paths {
            for parent in followed[index].parents where parent.depth == path.count {
                if case .key(let key) = followed[index].steps[parent.depth] { leadingKeys.append((parent.number, key)) }
            }
        }
        guard !leadingKeys.isEmpty else { return nil }
        let object = try readers.parent(at: JSONPath(path))
        for (number, _) in leadingKeys where !level.parents.contains(where: { $0.number == number }) {
            let keys = leadingKeys.compactMap { $0.number == number ? $0.key : nil }
            level.parents.append(try FoundParent(number: number, object: object, at: location, without: keys))
        }
        return object.large
    }

    private func placing(_ error: DecodingError, at event: Event) -> DecodingError {
        let position =
            reader.options.isUsersText && error.awaitsDiagnostic
            ? reader.window.position(at: event.tokenStart) : nil
        return error.carrying(JSONDiagnostic(error, path: JSONPath(path), at: position))
    }

    /// Among several paths a miss waits for the end, so that the others lose no record to it.
    private func postpone(_ miss: DecodingError, of path: FollowedPath) throws {
        guard followed.count > 1, path.miss.postpone(miss, at: location) else { throw miss }
    }

    private func noteFirstOpening(_ event: Event) {
        let open = path.map(Bookmark.Level.init) + [Bookmark.Level(count: event.kind == .array ? 0 : nil)]
        firstOpening = reader.window.bookmark(after: event.tokenStart..<event.tokenEnd, inside: open)
    }

    /// Drops the innermost level. The reader skips whatever is left of its container.
    private func leaveLevel() throws {
        let level = levels.removeLast()
        for index in level.matching.followed where !followed[index].miss.isSettled {
            do {
                try followed[index].miss.left(location, count: reader.innermost.count, keys: level.keysSeen)
            } catch let miss as DecodingError {
                try postpone(miss, of: followed[index])
            }
        }
        _ = path.popLast()
    }
}
