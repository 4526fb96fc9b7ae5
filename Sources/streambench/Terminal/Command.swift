/// A command, with all that its help and its parsing need.
struct Command: Sendable {
    struct Option: Sendable {
        let name: String
        /// The placeholder for its value, or nil for a flag.
        let value: String?
        let help: String

        init(_ name: String, _ value: String? = nil, help: String) {
            self.name = name
            self.value = value
            self.help = help
        }
    }

    let name: String
    let summary: String
    var operands: String = ""
    var operandCount: ClosedRange<Int> = 0...0
    var options: [Option] = []
    var example: String = ""
    let action: @Sendable (Arguments) throws -> Void

    var help: String {
        let rows = options.map { ["  \($0.name) \($0.value ?? "")", $0.help] } + [["  --help", "Show this help."]]
        return """
            \(summary)

            Usage: streambench \(name) \(operands.isEmpty ? "" : operands + " ")[OPTIONS]\(operands.isEmpty ? "" : "\nFILE may be - for standard input or output.")

            \(Table(rows: rows))

            Example: streambench \(name) \(example)
            """
    }

    func run(words: [String]) throws {
        guard !words.prefix(while: { $0 != "--" }).contains(where: ["--help", "-h"].contains) else {
            return Console.print(help)
        }
        try action(try parse(words[...]))
    }

    private func parse(_ words: ArraySlice<String>) throws -> Arguments {
        var words = words
        var arguments = Arguments()
        while let word = words.popFirst(), word != "--" {
            guard word.hasPrefix("-"), word != "-" else {
                arguments.operands.append(word)
                continue
            }
            let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
            guard let option = options.first(where: { $0.name == parts[0] }) else {
                throw UsageError(unknown: "option", parts[0], known: options.map(\.name) + ["--help"])
            }
            if option.value == nil, parts.count > 1 { throw UsageError("\(option.name) takes no value.") }
            guard let value = option.value == nil ? "" : parts.count > 1 ? parts[1] : words.popFirst() else {
                throw UsageError("\(option.name) needs a value.")
            }
            arguments.values[option.name] = value
        }
        arguments.operands += words
        guard operandCount.contains(arguments.operands.count) else {
            let isShort = arguments.operands.count < operandCount.lowerBound
            throw UsageError(
                isShort
                    ? "\(name) needs a file, or - for standard input."
                    : "\(name) takes \(operandCount.upperBound == 0 ? "only options" : "one file only").")
        }
        return arguments
    }
}
