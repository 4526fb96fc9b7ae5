/// Makes Swift names and literals out of keys. A name keeps only a key's letters and ASCII digits, so no key's text
/// can become code.
struct SwiftNames {
    private static let reservedProperties: Set<String> = words(
        """
        any as associatedtype async await break case catch class continue default defer deinit do else enum extension
        fallthrough false fileprivate for func guard if import in init inout internal is let nil operator
        precedencegroup private protocol public repeat rethrows return self some static struct subscript super switch
        throw throws true try typealias var where while hashValue intValue rawValue stringValue
        """)

    /// Names that would hide a type that the models, or the code around them, are likely to use.
    private static let reservedTypes: Set<String> = words(
        """
        Any AnyObject Array Bool Bundle Calendar Character Codable CodingKey CodingKeys Collection Data Date Decimal
        Decodable Decoder Dictionary Double Duration Encodable Encoder Entry Equatable Error Float Foundation Hashable
        Hasher Int JSONDecoder JSONValue Locale Located Mappable Mapper Never Optional Protocol Range RawRepresentable
        RawValue Repair Result Root Self Sendable Sequence Set StreamDecode StreamDecoder String Swift Task Type URL
        UUID Void
        """)

    private let reserved: Set<String>
    private var taken: Set<String> = []

    static var properties: SwiftNames { SwiftNames(reserved: reservedProperties) }
    static var types: SwiftNames { SwiftNames(reserved: reservedTypes) }

    mutating func property(for key: String) -> String {
        let words = Self.words(in: key)
        let first = words.first.map {
            $0.allSatisfy { !$0.isLowercase } ? $0.lowercased() : $0.prefix(1).lowercased() + $0.dropFirst()
        }
        return claim((first ?? "") + words.dropFirst().map(Self.capitalised).joined(), fallback: "field")
    }

    mutating func type(for key: String) -> String {
        let name = Self.words(in: key).map(Self.capitalised).joined()
        // In a script without case, the type would have the name of its property.
        return claim(name.first?.isUppercase == true ? name : "Item" + name, fallback: "Item")
    }

    mutating func release(_ name: String) {
        taken.remove(name)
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

    private mutating func claim(_ name: String, fallback: String) -> String {
        var base = name.first?.isLetter == true ? name : fallback + name
        if reserved.contains(base) { base += base.hasSuffix("Value") ? "Field" : "Value" }
        var (candidate, number) = (base, 1)
        while reserved.contains(candidate) || !taken.insert(candidate).inserted {
            number += 1
            candidate = base + String(number)
        }
        return candidate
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
