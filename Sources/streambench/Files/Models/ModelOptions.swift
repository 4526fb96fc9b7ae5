/// What the user has said about the models.
struct ModelOptions {
    enum Style: String, CaseIterable {
        case codable = "--swift"
        case mappable = "--mappable"
        case macro = "--macro"
    }

    enum Tags: Equatable {
        case guessed, none
        case named(String)
    }

    static let options: [Command.Option] = [
        Command.Option("--swift", help: "Print only Swift source: Codable models that read and write every value."),
        Command.Option("--mappable", help: "The same with Mappable models, which are faster."),
        Command.Option(
            "--macro", help: "The same with @Mappable, the shortest and fastest. It needs the trait Macros."),
        Command.Option(
            "--tag", "KEY", help: "Make an enum of the objects that all have this string, and of no others."),
        Command.Option("--no-tags", help: "Make a struct of every object."),
        Command.Option("--enums", help: "Make an enum of a string with few values."),
        Command.Option("--no-dates", help: "Keep dates as strings."),
    ]

    var style: Style = .codable
    var tags: Tags = .guessed
    var makesEnums: Bool = false
    var findsDates: Bool = true
}

extension ModelOptions {
    /// Nil if no models are asked for.
    init?(_ arguments: Arguments) throws {
        guard let style = try arguments.flag(among: Style.allCases.map(\.rawValue)).flatMap(Style.init) else {
            guard let flag = Self.options.first(where: { arguments.has($0.name) }) else { return nil }
            throw UsageError("\(flag.name) goes with --swift, --mappable or --macro.")
        }
        let hasNoTags = try arguments.flag(among: ["--tag", "--no-tags"]) == "--no-tags"
        self.init(
            style: style, tags: hasNoTags ? .none : arguments["--tag"].map(Tags.named) ?? .guessed,
            makesEnums: arguments.has("--enums"), findsDates: !arguments.has("--no-dates"))
    }
}
