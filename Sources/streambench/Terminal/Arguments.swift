/// The words that followed a command.
struct Arguments {
    var operands: [String] = []
    var values: [String: String] = [:]

    subscript(option: String) -> String? { values[option] }

    func has(_ flag: String) -> Bool { values[flag] != nil }

    /// The one that was given, of options that exclude each other.
    func flag(among flags: [String]) throws -> String? {
        let given = flags.filter(has)
        guard given.count <= 1 else { throw UsageError("\(given[0]) and \(given[1]) exclude each other.") }
        return given.first
    }

    func number(_ option: String, atLeast minimum: Int = 0) throws -> Int? {
        guard let text = values[option] else { return nil }
        guard let number = Int(text), number >= minimum else {
            throw UsageError("\(option) takes a whole number from \(minimum) up, not '\(text)'.")
        }
        return number
    }

    /// A size such as `500`, `64KB` or `1.5GB`, in powers of 1000.
    func size(_ option: String) throws -> Int? {
        guard let text = values[option]?.uppercased() else { return nil }
        let unit = String(text.drop { !$0.isLetter })
        let scales: [String: Double] = ["": 1, "B": 1, "K": 1e3, "KB": 1e3, "M": 1e6, "MB": 1e6, "G": 1e9, "GB": 1e9]
        guard let scale = scales[unit], let number = Double(text.dropLast(unit.count)), 0...1e15 ~= number * scale
        else {
            throw UsageError("\(option) takes a size such as 100MB or 1GB, not '\(text)'.")
        }
        return Int(number * scale)
    }

    func choice<Choice: RawRepresentable<String> & CaseIterable>(_ option: String) throws -> Choice? {
        try values[option].map { try Self.choice($0, for: option) }
    }

    /// Several choices, separated by commas.
    func choices<Choice: RawRepresentable<String> & CaseIterable>(_ option: String) throws -> [Choice]? {
        try values[option]?.split(separator: ",").map { try Self.choice(String($0), for: option) }
    }

    private static func choice<Choice: RawRepresentable<String> & CaseIterable>(_ text: String, for option: String)
        throws -> Choice
    {
        guard let choice = Choice(rawValue: text) else {
            throw UsageError(unknown: "value for \(option)", text, known: Choice.allCases.map(\.rawValue))
        }
        return choice
    }
}
