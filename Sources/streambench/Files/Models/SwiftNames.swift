/// Makes Swift names and literals out of keys. A name keeps only a key's letters and ASCII digits, so no key's text
/// can become code.
struct SwiftNames {
    private static let reservedProperties: Set<String> = words(
        """
        any as associatedtype async await break case catch class continue default defer deinit do else enum extension
        fallthrough false fileprivate for func guard if import in init inout internal is let nil operator
        precedencegroup private protocol public repeat rethrows return self some static struct subscript super switch
        throw throws true try typealias var where while dateStrategy hashValue intValue rawValue stringValue
        """)

    private let reserved: Set<String>
    private var taken: Set<String> = []

    static var properties: SwiftNames { SwiftNames(reserved: reservedProperties) }
    static var types: SwiftNames { SwiftNames(reserved: words(ReservedTypeNames.list)) }

    mutating func property(for key: String) -> String {
        let words = Self.words(in: key)
        let first = words.first.map {
            $0.allSatisfy { !$0.isLowercase } ? $0.lowercased() : $0.prefix(1).lowercased() + $0.dropFirst()
        }
        let name = (first ?? "") + words.dropFirst().map(Self.capitalised).joined()
        return claim(
            among: [name.first?.isLetter == true ? name : "field" + name],
            suffix: name.hasSuffix("Value") ? "Field" : "Value")
    }

    /// Takes the first of the names that is free.
    mutating func type(among names: [String]) -> String {
        claim(among: names, suffix: reserved.contains(names[0] + "Info") ? "Record" : "Info")
    }

    static func typeName(for noun: String) -> String {
        let isShouted = !noun.contains(where: \.isLowercase) && noun.count > 4
        let name = words(in: isShouted ? noun.lowercased() : noun).map(capitalised).joined()
        // Without a letter that has a small form, the type would have the name of its property.
        return name.unicodeScalars.first?.properties.changesWhenLowercased == true ? name : "Item" + name
    }

    /// The words of a key, where a capital letter starts one too.
    static func words(inCamelCase key: String) -> [String] {
        words(
            in: key.reduce(into: "") { $0 += ($1.isUppercase && $0.last?.isLowercase == true ? " " : "") + String($1) })
    }

    /// A name for one element of what `key` names.
    static func singular(_ key: String) -> String {
        if key.hasSuffix("ies"), key.count > 4 { return key.dropLast(3) + "y" }
        if key.hasSuffix("children") { return String(key.dropLast(3)) }
        if ["sses", "uses", "xes", "ches", "shes"].contains(where: key.hasSuffix) { return String(key.dropLast(2)) }
        return key.hasSuffix("s") && !["ss", "us", "is"].contains(where: key.hasSuffix) ? String(key.dropLast()) : key
    }

    /// `text` as a string literal, with everything escaped that is not a plain letter, digit or ASCII symbol.
    static func literal(_ text: String) -> String {
        let escaped = text.unicodeScalars.map { scalar in
            switch scalar {
            case "\"", "\\": "\\\(scalar)"
            case " "..."~": String(scalar)
            case _ where isLetter(scalar): String(scalar)
            default: "\\u{\(String(scalar.value, radix: 16))}"
            }
        }
        return "\"" + escaped.joined() + "\""
    }

    /// - Parameter suffix: What sets a name apart from a reserved one, if no other is free.
    private mutating func claim(among names: [String], suffix: String) -> String {
        func isFree(_ name: String) -> Bool { !reserved.contains(name) && !taken.contains(name) }
        let base = reserved.contains(names[0]) ? names[0] + suffix : names[0]
        let name =
            (names + [base]).first(where: isFree) ?? (2...).lazy.map { base + String($0) }.first(where: isFree) ?? base
        taken.insert(name)
        return name
    }

    private static func isLetter(_ scalar: Unicode.Scalar) -> Bool {
        [.uppercaseLetter, .lowercaseLetter, .otherLetter].contains(scalar.properties.generalCategory)
    }

    private static func words(in key: String) -> [String] {
        key.unicodeScalars.split { !isLetter($0) && !("0"..."9" ~= $0) }.map(String.init)
    }

    private static func words(_ list: String) -> Set<String> { Set(words(in: list)) }

    private static func capitalised(_ word: String) -> String { word.prefix(1).uppercased() + word.dropFirst() }
}
