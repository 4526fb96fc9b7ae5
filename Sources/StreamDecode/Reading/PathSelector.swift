/// Steers a reader to what a path names, skipping everything else, and keeps the values of other paths on the way.
///
/// All its state is in properties, so a call that throws `NeedsInput` can simply be repeated.
final class PathSelector {
    /// What the path must name.
    enum Target {
        case value, array, object
        /// An array or an object, whichever comes first.
        case container
        /// Any number of values, which are the records.
        case matches
        /// There is no path: the top-level values are the records.
        case topLevel
    }

    /// The paths that still match at some place.
    private struct Matching {
        var target: Bool = false
        /// Indices into `keptPaths`.
        var kept: [Int] = []

        var isEmpty: Bool { !target && kept.isEmpty }
    }

    /// A container that was entered because some path goes on inside it.
    private struct Level {
        var matching: Matching
        var holdsRecords: Bool = false
        var keysSeen: [String] = []
        /// Whether it is a record of JSON Lines that shares its line.
        var sharesLine: Bool = false
    }

    private let reader: EventReader
    private(set) var target: Target
    private let targetPath: [JSONPath.Component]
    private let keptPaths: [[JSONPath.Component]]
    /// The length of the path to a container of records, or nil if each record is picked by itself.
    private let recordsDepth: Int?
    /// 1 if the path starts with the index of a top-level value, so that the first level is no container.
    private let topLevels: Int
    private var levels: [Level] = []
    /// The steps to the innermost level, and to its child if `arriving` is set.
    private var path: [JSONPath.Component] = []
    /// Set while the reader stands before a value whose step has been taken.
    private var arriving: Matching?
    /// A record that waits while the kept paths inside it are looked at.
    private var heldRecord: Run?
    /// The same for a match, or for a value that stands where a container should.
    private var heldValue: SelectedRecords?
    /// Whether values of the second kind are handed on, for the conversions to judge.
    private let passesMisfits: Bool
    private var miss: PathMiss
    private(set) var kept: KeptValues
    /// For the target `container`: the start of the first one.
    private(set) var firstOpening: Bookmark?

    /// - Parameter isIndexed: Whether the paths are to be followed in each top-level value.
    init(reader: EventReader, target: Target, path: JSONPath, keeping: [JSONPath] = [], isIndexed: Bool = false) {
        let path = isIndexed && target == .matches ? JSONPath([.anyElement] + path.components) : path
        self.reader = reader
        self.target = target
        self.targetPath = path.components
        self.keptPaths = keeping.map { (isIndexed ? [.anyElement] : []) + $0.components }
        self.recordsDepth =
            target != .matches ? targetPath.count : targetPath.last?.isWildcard == true ? targetPath.count - 1 : nil
        self.topLevels = isIndexed ? 1 : 0
        self.passesMisfits =
            reader.options.convertsShapes && targetPath.dropFirst(topLevels).contains(where: \.isWildcard)
        self.miss = PathMiss(path: path)
        self.kept = KeptValues(count: keeping.count)
        let matching = Matching(target: target != .topLevel, kept: Array(keeping.indices))
        self.arriving = isIndexed ? nil : matching
        self.levels = isIndexed ? [Level(matching: matching, holdsRecords: target == .topLevel)] : []
        if target == .topLevel { miss.settle() }
    }

    /// Prepares for a part, in which the path need not match. Returns false if the path cannot lead to its start.
    func resume(at start: Bookmark?) -> Bool {
        miss.settle()
        guard let open = start?.open else { return true }
        guard topLevels == 0 || open.first?.isObject == false else { return false }
        (levels, path, arriving) = ([], open.dropLast().map(\.step), nil)
        func leads(_ wanted: [JSONPath.Component], to depth: Int) -> Bool {
            wanted.count >= depth && zip(wanted, path.prefix(depth)).allSatisfy { $0.matches($1) }
        }
        for depth in open.indices {
            let holdsRecords = depth == recordsDepth
            guard holdsRecords ? depth == open.count - 1 : depth < targetPath.count else { return false }
            let kept = keptPaths.indices.filter { keptPaths[$0].count > depth && leads(keptPaths[$0], to: depth) }
            let matching = Matching(target: !holdsRecords && targetPath[depth].isWildcard, kept: kept)
            levels.append(Level(matching: matching, holdsRecords: holdsRecords))
        }
        return leads(targetPath, to: path.count)
            && (target != .object || !isAmongRecords || open.last?.isObject == true)
    }

    /// The location of the value that `seekValue` found.
    var location: Location { Location(path) }

    /// Leaves the reader before the value at the path.
    func seekValue() throws {
        _ = try nextRecords()
    }

    /// The next records, or nil once the rest of the document has been checked.
    func nextRecords() throws -> SelectedRecords? {
        if target == .topLevel, keptPaths.isEmpty { return try reader.peek() == nil ? nil : takeRecords() }
        while true {
            try reader.leave(toDepth: levels.count - topLevels)
            if let record = heldRecord, arriving == nil, levels.count - 1 == recordsDepth {
                heldRecord = nil
                return records(in: record)
            }
            if arriving == nil, levels.count == heldValue?.location.components.count { return heldValue.take() }
            guard let event = try reader.peek() else { return try miss.error.map { throw $0 } }
            if let matching = arriving {
                if target == .value, matching.target, path.count == targetPath.count { return nil }
                do { try visit(event, matching: matching) } catch let error as DecodingError {
                    let position =
                        reader.options.isUsersText && error.context?.underlyingError == nil
                        ? reader.window.position(at: event.tokenStart) : nil
                    throw error.carrying(JSONDiagnostic(error, path: JSONPath(path), at: position))
                }
            } else if event.kind.isEnd || levels[levels.count - 1].matching.isEmpty && !isAmongRecords {
                try leaveLevel()
            } else if event.kind == .brokenLine {
                return records(in: reader.takeRun(maxCount: 1))
            } else if isAmongRecords, levels[levels.count - 1].matching.kept.isEmpty {
                return try takeRecords()
            } else {
                try stepToChild(event)
            }
        }
    }

    private var isAmongRecords: Bool { levels.last?.holdsRecords == true }

    private func takeRecords() throws -> SelectedRecords {
        try gatherRecord()
        return records(in: reader.takeRun(maxBytes: reader.options.limits.maxRecordBytes))
    }

    /// Only a part can start inside a list with gaps.
    private func records(in run: Run) -> SelectedRecords {
        selecting(run, as: wantsArray && run.hasKeys ? .listMembers : .records)
    }

    private func selecting(_ run: Run, as role: SelectedRecords.Role) -> SelectedRecords {
        SelectedRecords(run: run, location: location, role: role, sharesLine: levels.count > 1 && levels[1].sharesLine)
    }

    /// Whether the records are the elements of arrays.
    private var wantsArray: Bool { target == .array || target == .matches && targetPath.last == .anyElement }

    private func gatherRecord() throws {
        try reader.gatherRecord(path: JSONPath(path + [nextStep]))
    }

    private var nextStep: JSONPath.Component {
        guard reader.innermost.isObject else { return .index(reader.innermost.count) }
        return .key(reader.window.repairedString(of: reader.window[reader.index]))
    }

    private func stepToChild(_ event: Event) throws {
        let depth = levels.count - 1
        if isAmongRecords {
            try gatherRecord()
            heldRecord = reader.peekRun(maxCount: 1)
        }
        let step = nextStep
        let parent = levels[depth].matching
        let child = Matching(
            target: parent.target && targetPath[depth].matches(step),
            kept: parent.kept.filter { keptPaths[$0][depth].matches(step) })
        if case .key(let key) = step {
            if child.target, reader.window.token(of: event).string == nil, !reader.options.replacesInvalidUnicode {
                throw reader.window.invalidUnicodeError(for: event, path: JSONPath(path))
            }
            if parent.target, !miss.isSettled, levels[depth].keysSeen.count <= PathMiss.maxKeysListed {
                levels[depth].keysSeen.append(String(excerptOf: key.utf8))
            }
            reader.advance()
        }
        // A key or an index matches once, so the first of two equal keys wins.
        if child.target, !targetPath[depth].isWildcard { levels[depth].matching.target = false }
        levels[depth].matching.kept.removeAll { child.kept.contains($0) && !keptPaths[$0][depth].isWildcard }
        for index in child.kept where keptPaths[index][depth].isWildcard && (child.target || isAmongRecords) {
            kept.startBranch(index)
        }
        path.append(step)
        arriving = child
    }

    private func visit(_ event: Event, matching: Matching) throws {
        let depth = path.count
        let misfit = matching.target ? try role(ofMisfit: event) : nil
        let isMatch = matching.target && target == .matches && depth == targetPath.count
        if misfit != nil || isMatch { try reader.gatherRecord(path: JSONPath(path)) }
        for index in matching.kept where keptPaths[index].count == depth {
            try reader.gatherRecord(path: JSONPath(path))
            kept.keep(try reader.peekRun(maxCount: 1).detached(), at: location, index: index)
        }
        var level = Level(matching: Matching(kept: matching.kept.filter { keptPaths[$0].count > depth }))
        level.sharesLine = event.sharesLine
        if let misfit {
            heldValue = selecting(reader.peekRun(maxCount: 1), as: misfit)
            if misfit == .stray {
                try miss.passed(stray: event.kind, location)
            } else if depth == recordsDepth {
                miss.settle()
            } else {
                try miss.left(location, count: 0, keys: [])
            }
        } else if isMatch {
            heldValue = selecting(reader.peekRun(maxCount: 1), as: .match)
            miss.settle()
        } else if matching.target, depth == targetPath.count {
            if target == .container, event.kind.isContainer { chooseTarget(for: event) }
            level.holdsRecords = try miss.arrived(
                at: event.kind, wanting: target == .object ? .object : .array, location)
        } else if matching.target, try miss.passed(through: event.kind, location) {
            (level.holdsRecords, level.matching.target) = (depth == recordsDepth, depth != recordsDepth)
            if level.holdsRecords { miss.settle() }
        }
        arriving = nil
        if event.kind.isContainer, level.holdsRecords || !level.matching.isEmpty {
            reader.advance()
            levels.append(level)
        } else {
            reader.skipOrEnter()
            _ = path.popLast()
        }
    }

    private func chooseTarget(for event: Event) {
        target = event.kind == .array ? .array : .object
        let open = path.map(Bookmark.Level.init) + [Bookmark.Level(count: event.kind == .array ? 0 : nil)]
        firstOpening = reader.window.bookmark(after: event.tokenStart..<event.tokenEnd, inside: open)
    }

    /// Nil unless the value that the path has led to is `[]` in place of an object, or anything but null in place of an
    /// array of records. The root never is.
    private func role(ofMisfit event: Event) throws -> SelectedRecords.Role? {
        guard passesMisfits, !path.isEmpty else { return nil }
        if wantsArray, path.count == recordsDepth {
            // Above any wildcard, a value of another shape means that the path is wrong.
            guard event.kind != .array, event.kind != .null,
                targetPath.dropLast(target == .matches ? 1 : 0).contains(where: \.isWildcard)
            else { return nil }
            if targetPath[path.count - 1] == .anyMember, event.kind != .object {
                return target == .matches ? nil : .stray
            }
            return target == .matches ? .optionalMisfit : .misfit
        }
        let wantsObject = path.count == targetPath.count ? target == .object : targetPath[path.count] == .anyMember
        return try wantsObject && event.kind == .array && reader.isEmptyContainer() ? .misfit : nil
    }

    /// Drops the innermost level. The reader skips whatever is left of its container.
    private func leaveLevel() throws {
        let level = levels.removeLast()
        if level.matching.target, !miss.isSettled {
            try miss.left(location, count: reader.innermost.count, keys: level.keysSeen)
        }
        _ = path.popLast()
    }
}
