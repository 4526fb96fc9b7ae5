/// Tries the cases of an enum that nothing in the JSON names, until one can read the value.
///
/// Each case may read the enums inside the value again. Remembering how those came out keeps that from multiplying at each
/// level.
final class CaseTrials {
    /// How much a try may change. Every case gets its turn in one round before any does in the next.
    enum Round: CaseIterable {
        case exact
        /// With the conversions that a `Mapper` makes unasked.
        case converting
        /// With the decoder's lenient rules too.
        case lenient

        fileprivate func node(for node: Node) -> Node? {
            switch self {
            case .exact: node.strict
            case .converting: node.without(.repairs, furtherIn: true)
            case .lenient: node.innerLeniency.isDisjoint(with: .repairs) ? nil : node
            }
        }
    }

    /// The enum that is read.
    struct Cases {
        let decoder: AnyTypeDecoder
        /// Tells apart several lists of cases for one type.
        var line: Int = 0
        let count: Int
        let name: (Int) -> String
    }

    private struct Key: Hashable {
        let reading: ProblemSearch.Reading
        let line: Int
        let isProvisional: Bool
    }

    private var outcomes: [Key: Result<(round: Round, index: Int), any Error>] = [:]

    /// - Parameter read: Reads one case. It returns nil for one that is known not to fit in that round.
    static func first<Value>(of cases: Cases, at node: Node, read: (Int, Round, Node) throws -> Value?) throws -> Value
    {
        guard !node.event.isFlat || node.isLarge else { return try search(cases, at: node, read: read).value }
        let session = node.session
        guard let trials = session.caseTrials else {
            session.caseTrials = CaseTrials()
            defer { session.caseTrials = nil }
            return try search(cases, at: node, read: read).value
        }
        // A watch stops a model with an error, which says nothing about the value.
        guard KeyWatch.watches(on: node).isEmpty else { return try search(cases, at: node, read: read).value }
        let key = Key(
            reading: ProblemSearch.Reading(node, by: cases.decoder), line: cases.line,
            isProvisional: session.isProvisional)
        if let (round, index) = try trials.outcomes[key]?.get(),
            let value = try read(index, round, round.node(for: node) ?? node)
        {
            return value
        }
        let result = Result { try search(cases, at: node, read: read) }
        trials.outcomes[key] = result.map { ($0.round, $0.index) }
        return try result.get().value
    }

    private static func search<Value>(_ cases: Cases, at node: Node, read: (Int, Round, Node) throws -> Value?) throws
        -> (value: Value, round: Round, index: Int)
    {
        var failures: [(index: Int, error: any Error)] = []
        for round in Round.allCases {
            guard let value = round.node(for: node) else { continue }
            failures.removeAll()
            for index in 0..<cases.count {
                do {
                    if let made = try attempt(at: node, { try read(index, round, value) }) {
                        return (made, round, index)
                    }
                } catch  where node.session.isRepairable(error) {
                    failures.append((index, error))
                }
            }
        }
        throw refusal(of: node, by: cases, failures)
    }

    @inline(__always)
    private static func attempt<Value>(at node: Node, _ read: () throws -> Value?) throws -> Value? {
        guard let audit = node.audit else { return try node.session.attempt(read) }
        return try audit.undoingFailure(at: node) { try node.session.attempt(read) }
    }

    @inline(never)
    private static func refusal(of node: Node, by cases: Cases, _ failures: [(index: Int, error: any Error)])
        -> any Error
    {
        let depth = node.codingPath.count
        let reasons = failures.map { index, error in
            let context = (error as? DecodingError)?.context
            let place = Location(codingPath: Array(context?.codingPath.dropFirst(depth) ?? [])).path.abbreviated
            let reason = (place.isRoot ? "" : "At \(place): ") + (context?.debugDescription ?? "\(error)")
            // The reasons of the enums inside this one would double at each level.
            return " As \(cases.name(index)): \(reason.count > 200 ? reason.prefix(200) + "…" : reason)"
        }
        return node.corrupted("No case of \(cases.decoder.name) can read this value." + reasons.joined())
    }
}
