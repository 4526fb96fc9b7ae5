/// Sums up repairs, from any thread, in bounded memory. Printing it gives a table.
///
///     let log = RepairLog()
///     decoder.onRepair = log.record
public final class RepairLog: Sendable, CustomStringConvertible {
    /// The repairs that differ only in their array indices and values.
    public struct Row: Hashable, Sendable {
        /// The path with `[*]` for each index.
        public let path: JSONPath
        /// The first of the repairs. Its ``Repair/dropped`` is nil if that is longer than 4 KB.
        public let example: Repair
        /// How many there were.
        public fileprivate(set) var count: Int
    }

    private struct RowKey: Hashable {
        let path: [JSONPath.Component]
        let kind: Repair.Kind
        let expected: String
        let found: String
    }

    private struct State {
        var rows: [Row] = []
        var rowIndices: [RowKey: Int] = [:]
        var counts: [Repair.Kind: Int] = [:]
    }

    private let maxRows: Int
    private let state: Locked<State> = Locked(State())

    /// Creates a log with at most `maxRows` rows. Repairs that would need a further row are only counted.
    public init(maxRows: Int = 1000) {
        self.maxRows = maxRows
    }

    /// Adds a repair.
    @Sendable public func record(_ repair: Repair) {
        let path = repair.path.components.map { if case .index = $0 { JSONPath.Component.anyElement } else { $0 } }
        let key = RowKey(
            path: JSONPath(path).abbreviated.components, kind: repair.kind, expected: repair.expected,
            found: repair.found)
        state.withLock { state in
            state.counts[repair.kind, default: 0] += 1
            if let index = state.rowIndices[key] {
                state.rows[index].count += 1
            } else if state.rows.count < maxRows {
                state.rowIndices[key] = state.rows.count
                var example = repair
                if repair.dropped?.count ?? 0 > 4096 { example.dropped = nil }
                state.rows.append(Row(path: JSONPath(path), example: example, count: 1))
            }
        }
    }

    /// The number of repairs.
    public var count: Int { state.withLock { $0.counts.values.reduce(0, +) } }

    /// The number of repairs of one kind.
    public func count(of kind: Repair.Kind) -> Int {
        state.withLock { $0.counts[kind, default: 0] }
    }

    /// The rows, most frequent first.
    public var rows: [Row] { state.withLock { $0.rows }.sorted { $0.count > $1.count } }

    /// A table with a line for each row, such as `[*].lat  string → Double  6,345×  converted`.
    public var description: String {
        let rows = rows
        var table = rows.map {
            [
                $0.path.placeName, "\($0.example.found) → \($0.example.expected)", Self.times($0.count),
                $0.example.action,
            ]
        }
        let unlisted = count - rows.reduce(0) { $0 + $1.count }
        if unlisted > 0 { table.append(["(other paths)", "", Self.times(unlisted), ""]) }
        let widths = (0..<3).map { column in table.map { $0[column].count }.max() ?? 0 }
        let lines = table.map { cells in
            let gaps = (0..<3).map { String(repeating: " ", count: widths[$0] - cells[$0].count) }
            return "\(cells[0])\(gaps[0])  \(cells[1])\(gaps[1])  \(gaps[2])\(cells[2])  \(cells[3])"
        }
        return lines.isEmpty ? "No repairs." : lines.joined(separator: "\n")
    }

    private static func times(_ count: Int) -> String {
        var digits = String(count)
        for place in stride(from: digits.count - 3, to: 0, by: -3) {
            digits.insert(",", at: digits.index(digits.startIndex, offsetBy: place))
        }
        return digits + "×"
    }
}
