import Foundation

extension Command {
    static let generate: Command = Command(
        name: "generate",
        summary: "Write a file of made-up airports or provinces, the same for the same seed.",
        operands: "[FILE]", operandCount: 0...1,
        options: [
            Option("--kind", "KIND", help: "airports (default) or provinces."),
            Option("--layout", "LAYOUT", help: #"array (default), envelope ({"rows":[…],"total":N}), keyed or lines."#),
            Option("--size", "SIZE", help: "About how large, such as 100MB or 1GB. Default: 1MB."),
            Option("--records", "N", help: "How many records, instead of a size."),
            Option("--seed", "N", help: "Default: 1."),
        ],
        example: "airports.json --size 100MB --layout envelope"
    ) { arguments in
        guard !arguments.has("--size") || !arguments.has("--records") else {
            throw UsageError("--size and --records exclude each other.")
        }
        let amount: Generator.Amount =
            try arguments.number("--records").map { .records($0) } ?? .bytes(arguments.size("--size") ?? 1_000_000)
        let kind: Generator.Kind = try arguments.choice("--kind") ?? .airports
        let layout: Generator.Layout = try arguments.choice("--layout") ?? .array
        let seed = try arguments.number("--seed") ?? 1
        if let path = arguments.operands.first, path != "-" {
            try Generator.write(amount, of: kind.record, as: layout, to: URL(fileURLWithPath: path), seed: seed)
        } else {
            var generator = Generator(seed: seed)
            try generator.write(amount, of: kind.record, as: layout, to: .standardOutput)
        }
    }
}

/// Runs `body` with a folder for generated files, and removes it afterwards.
func withScratchFolder<Value>(_ body: (URL) throws -> Value) throws -> Value {
    let folder = FileManager.default.temporaryDirectory.appendingPathComponent("streambench-\(UUID().uuidString)")
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    defer { try? FileManager.default.removeItem(at: folder) }
    return try body(folder)
}
