/// A mistake on the command line, which ends with status 2.
struct UsageError: Error {
    let message: String

    init(_ message: String) {
        self.message = message
    }

    /// For a word that is none of `known`, with the nearest one as a suggestion.
    init(unknown what: String, _ word: String, known: [String]) {
        let nearest = known.map { (word: $0, distance: Self.editDistance(word, $0)) }.min { $0.distance < $1.distance }
        let hint = nearest.flatMap { $0.distance <= 2 || $0.word.hasPrefix(word) ? " Did you mean '\($0.word)'?" : nil }
        self.init("unknown \(what) '\(word)'.\(hint ?? "")")
    }

    private static func editDistance(_ first: String, _ second: String) -> Int {
        var row = Array(0...second.count)
        for (firstIndex, firstCharacter) in first.enumerated() {
            var next = [firstIndex + 1]
            for (index, character) in second.enumerated() {
                next.append(
                    min(row[index + 1] + 1, next[index] + 1, row[index] + (character == firstCharacter ? 0 : 1)))
            }
            row = next
        }
        return row[second.count]
    }
}
