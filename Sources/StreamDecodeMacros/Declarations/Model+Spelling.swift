#if MACROS
import SwiftDiagnostics
import SwiftSyntax

extension Model {
    /// Refuses a name that Foundation's snake case cuts inside an abbreviation, as it makes `user_i_ds` of `userIDs`.
    ///
    /// - Parameter declaration: Where a `@From` can go, or nil for a label.
    func checkSpelling(of name: TokenSyntax, in declaration: (any WithAttributesSyntax)?, misuses: inout Misuses) {
        let (written, meant) = (spelled(name), name.bareName.withAbbreviationsAsWords.snakeCased)
        guard isSnakeCase, written != meant else { return }
        let problem = "Snake case makes \(written.asLiteral) of \(name.bareName)."
        guard let declaration else {
            return misuses.add("\(problem) Give the case a struct, whose property can name its key.", at: name)
        }
        // The second key still reads what was stored under it.
        let from = declaration.attributes.named("From")
        let arguments = [meant.asLiteral, written.asLiteral] + (from?.argumentList.map(\.trimmedDescription) ?? [])
        let marker = "@From(\(arguments.joined(separator: ", ")))"
        misuses.add(
            "\(problem) Name it with @From.", at: name,
            fix: from.map { .replacing($0, with: marker, saying: "Add \(marker)") }
                ?? .adding(marker, to: Syntax(declaration)))
    }
}

extension String {
    /// `userIds` for `userIDs`, and `Ipv6` for `IPv6`.
    fileprivate var withAbbreviationsAsWords: String {
        var letters = Array(self)
        for end in letters.indices {
            let (start, next) = (
                end - letters[..<end].reversed().prefix(while: \.isUppercase).count, letters.dropFirst(end + 1).first
            )
            let isSuffix =
                letters[end] == "s" && next?.isLowercase != true || letters[end] == "v" && next?.isNumber == true
            guard isSuffix, end - start > 1 else { continue }
            for index in start + 1..<end { letters[index] = letters[index].lowercased().first ?? letters[index] }
        }
        return String(letters)
    }
}
#endif
