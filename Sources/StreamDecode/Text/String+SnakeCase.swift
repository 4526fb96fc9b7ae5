// The macro compiles this file too.
extension String {
    /// What `.convertToSnakeCase` makes of a key: `myURLProperty` gives `my_url_property`. Foundation has no call for it.
    ///
    /// A word starts at a capital that is not the first character, and again at the last character before the next small
    /// letter.
    var snakeCased: String {
        func first(from start: Index, in categories: Unicode.GeneralCategory...) -> Index? {
            unicodeScalars[start...].firstIndex { categories.contains($0.properties.generalCategory) }
        }
        guard !isEmpty else { return self }
        var (starts, next) = ([startIndex], index(after: startIndex))
        while let capital = first(from: next, in: .uppercaseLetter, .titlecaseLetter) {
            starts.append(capital)
            guard let small = first(from: capital, in: .lowercaseLetter) else { break }
            if index(before: small) > capital { starts.append(index(before: small)) }
            next = unicodeScalars.index(after: small)
        }
        return zip(starts, starts.dropFirst() + [endIndex]).map { self[$0..<$1].lowercased() }.joined(separator: "_")
    }
}
