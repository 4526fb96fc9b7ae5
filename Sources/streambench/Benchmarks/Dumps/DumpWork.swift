/// One row of `streambench dumps`.
struct DumpWork {
    /// Rows that are run together.
    enum Group: String, CaseIterable {
        case writing, editing, archives, merged, parents, tools

        var works: [DumpWork] {
            switch self {
            case .writing:
                [
                    DumpWork("lines", .lines, of: .lines),
                    DumpWork("lines as Raw, a filter, RecordWriter", .rawFilter, of: .lines, against: 0),
                    DumpWork("lines, one field changed, RecordWriter", .edit, of: .lines, against: 0),
                    DumpWork("two streams of lines into one object", .graph, of: .lines, against: 0),
                ]
            case .editing:
                [
                    DumpWork("lines of tweets", .tweets, of: .tweets),
                    DumpWork("the same as Editable, one field changed", .editTweets, of: .tweets, against: 0),
                ]
            case .archives:
                [
                    DumpWork("lines behind gzip -dc", .lines, of: .gzip, isPiped: true),
                    DumpWork("lines of the .gz file", .lines, of: .gzip, against: 0),
                    DumpWork("lines behind zstd -dc", .lines, of: .zstd, isPiped: true),
                    DumpWork("lines of the .zst file", .lines, of: .zstd, against: 2),
                ]
            case .merged:
                [
                    DumpWork("two arrays by a wildcard", .wildcard, of: .graph),
                    DumpWork("two arrays merged", .merged, of: .graph, against: 0),
                    DumpWork("two arrays merged, from a pipe", .merged, of: .graph, isPiped: true),
                ]
            case .parents:
                [
                    DumpWork("cities of provinces", .cities, of: .provinces),
                    DumpWork("cities with their province", .parents, of: .provinces, against: 0),
                    DumpWork("cities with their province, from a pipe", .parents, of: .provinces, isPiped: true),
                    DumpWork("cities, asking kept for each", .kept, of: .provinces, against: 0),
                    DumpWork("two arrays by a wildcard", .wildcard, of: .graph),
                    DumpWork("both with their parent, whose last key follows", .largeParent, of: .graph, against: 4),
                    DumpWork("the same from a pipe", .largeParent, of: .graph, isPiped: true),
                ]
            case .tools:
                [DumpWork("parts of an array", .parts, of: .array), DumpWork("cat of an array", .cat, of: .array)]
            }
        }
    }

    let title: String
    let scenario: Scenario
    let file: DumpFiles.Kind
    let isPiped: Bool
    /// The row of its group that it is compared with.
    let base: Int?

    private init(
        _ title: String, _ scenario: Scenario, of file: DumpFiles.Kind, isPiped: Bool = false, against base: Int? = nil
    ) {
        (self.title, self.scenario, self.file, self.isPiped, self.base) = (title, scenario, file, isPiped, base)
    }
}
