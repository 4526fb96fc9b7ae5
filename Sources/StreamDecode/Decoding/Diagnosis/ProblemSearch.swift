/// Finds all the problems of a value that could not be read.
///
/// It goes down only into a value whose error has really left the model around it, so an error that a model catches is
/// no problem. A collection or a `@Mappable` model then reads each child by itself. Any other model is run again and again,
/// with a stand-in for each value that has stopped it so far.
final class ProblemSearch {
    /// One value, as one type reads it under some rules.
    struct Reading: Hashable {
        private let offsets: SIMD2<Int>
        private let key: String?
        private let decoder: ObjectIdentifier
        private let model: ObjectIdentifier?
        private let rules: SIMD2<UInt8>
        private let facts: PlaceFacts

        /// - Parameter key: For a property, whose object the node then is.
        init(_ node: Node, key: String? = nil, by decoder: AnyTypeDecoder) {
            (self.offsets, self.key, self.decoder) = (
                [node.byteOffset, node.event.offset], key, ObjectIdentifier(decoder)
            )
            (self.model, self.facts) = (node.modelDecoder.map(ObjectIdentifier.init), node.facts)
            self.rules = [node.leniency.rawValue, node.innerLeniency.rawValue]
        }
    }

    /// Where recovery has given up.
    private struct Failure {
        let error: any Error
        let wanted: WantedValue
        let decoder: AnyTypeDecoder
        /// What the session held at the time, for reading the value in the same way again.
        let takenKeys: TakenKeys?
        let dateStrategy: (strategy: DateStrategy, number: Int)?

        var reading: Reading { Reading(wanted.owner, key: wanted.key?.stringValue, by: decoder) }
    }

    private struct Place: Hashable {
        let path: JSONPath?
        let byteOffset: Int?
    }

    static var maxProblems: Int { 100 }

    private(set) var problems: [JSONDiagnostic] = []
    /// Several paths may be blocked by one value, which is still one problem.
    private var places: Set<Place> = []
    /// How many problems have been met, those at a known place included.
    private var metCount: Int = 0
    /// As an error is passed on, the outermost failure so far.
    private var lastFailure: Failure?
    private var standIns: Set<Reading> = []
    /// Without these, the way down to a problem would be read again at each level.
    private var failedModels: [Reading: any Error] = [:]

    var isFull: Bool { problems.count >= Self.maxProblems }

    /// Runs a read in or at `node`, and adds its problems. Returns whether it had none.
    @discardableResult
    func check(at node: Node, _ read: () throws -> Void) throws -> Bool {
        guard !isFull else { return false }
        lastFailure = nil
        do { try read() } catch  where node.session.isRepairable(error) {
            if let failure = takeFailure(of: error) { try add(failure) } else { add(error, at: node) }
            return false
        }
        return true
    }

    /// Checks each child of an array or object.
    func checkChildren(of container: Node, _ read: (Node) throws -> Void) throws {
        var children = try ChildCursor(container, bytesPerChild: 0)
        while !isFull, let child = try children.next() { try check(at: child) { try read(child) } }
    }

    /// Runs a model until it gets to its end, or to a value for which there is no stand-in.
    func runWithStandIns(at node: Node, _ run: () throws -> Void) throws {
        var own: [Reading] = []
        defer { standIns.subtract(own) }
        // A model that loops over a long array would otherwise read all of it for each of a hundred problems.
        let maxRuns = max(10, (2 << 20) / max(try node.endOffset() - node.event.offset, 1))
        while !isFull, own.count < maxRuns {
            lastFailure = nil
            do { return try run() } catch  where node.session.isRepairable(error) {
                guard let failure = takeFailure(of: error) else {
                    // A model's own objection may be due to a stand-in.
                    if own.isEmpty || error.isAboutShape { add(error, at: node) }
                    return
                }
                guard standIns.insert(failure.reading).inserted else { return }
                own.append(failure.reading)
                try add(failure)
            }
        }
    }

    // MARK: What decoding tells it

    func note(_ error: any Error, of wanted: WantedValue, by decoder: AnyTypeDecoder) {
        let session = wanted.owner.session
        lastFailure = Failure(
            error: error, wanted: wanted, decoder: decoder, takenKeys: session.takenKeys,
            dateStrategy: session.mapperDateStrategy)
    }

    func hasStandIn(for wanted: WantedValue, of decoder: AnyTypeDecoder) -> Bool {
        !standIns.isEmpty && standIns.contains(Reading(wanted.owner, key: wanted.key?.stringValue, by: decoder))
    }

    /// Runs a model, unless it has failed on this value before.
    func read<Model>(_ node: Node, by decoder: AnyTypeDecoder, _ make: () throws -> Model) throws -> Model {
        // A model that is run only to show its keys is stopped by an error too.
        guard !node.facts.contains(.isWatched), !node.session.isProvisional else { return try make() }
        let reading = Reading(node, by: decoder)
        do {
            if let known = failedModels[reading] { throw known }
            return try make()
        } catch {
            if node.context.origin == nil { failedModels[reading] = error }
            note(error, of: WantedValue(node, as: .bare), by: decoder)
            throw error
        }
    }

    private func takeFailure(of error: any Error) -> Failure? {
        lastFailure.take().flatMap { error.repeats($0.error) ? $0 : nil }
    }

    private func add(_ failure: Failure) throws {
        let (wanted, before) = (failure.wanted, metCount)
        if let value = wanted.value, !wanted.isBlocked, wanted.role != .key {
            try value.checkStack()
            let session = value.session
            let outer = (session.takenKeys, session.mapperDateStrategy)
            (session.takenKeys, session.mapperDateStrategy) = (failure.takenKeys, failure.dateStrategy)
            defer { (session.takenKeys, session.mapperDateStrategy) = outer }
            try failure.decoder.findProblems(inside: value, by: self)
        }
        guard metCount == before else { return }
        add(
            failure.error, at: wanted.value ?? wanted.owner, by: wanted.standsAtOwner ? nil : failure.decoder,
            as: wanted.role)
    }

    private func add(
        _ error: any Error, at node: Node, by decoder: AnyTypeDecoder? = nil, as role: WantedValue.Role = .bare
    ) {
        metCount += 1
        guard !isFull else { return }
        let site = FailureSite(error: error, node: node, decoder: decoder.map(TypeCache.Reference.init), role: role)
        let problem = JSONSyntaxError(behind: error) == nil ? Diagnosis(from: site).diagnostic : JSONDiagnostic(error)
        if places.insert(Place(path: problem.path, byteOffset: problem.byteOffset)).inserted {
            problems.append(problem)
        }
    }
}

extension Error {
    fileprivate var isAboutShape: Bool {
        switch self as? DecodingError {
        case .keyNotFound, .typeMismatch, .valueNotFound: true
        default: false
        }
    }
}
