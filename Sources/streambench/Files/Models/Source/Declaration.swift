import StreamDecode

/// The source of one type: a head, and groups of lines with blank ones between them.
struct Declaration: CustomStringConvertible {
    static let decodingHead: String = "init(from decoder: any Decoder) throws"
    static let encodingHead: String = "func encode(to encoder: any Encoder) throws"
    static let mappingHead: String = "init(map: Mapper) throws"
    static let writingHead: String = "func write(to map: inout MapWriter) throws"

    /// As `struct Airport`.
    let title: String
    var attribute: String?
    var protocols: [String] = []
    var sections: [[String]] = []

    var description: String {
        let head = title + (protocols.isEmpty ? "" : ": " + protocols.joined(separator: ", "))
        let body = Array(sections.filter { !$0.isEmpty }.joined(separator: [""]))
        return ([attribute].compactMap { $0 } + Self.block(head, body)).joined(
            separator: "\n")
    }

    mutating func add(_ head: String, _ lines: [String]) {
        sections.append(Self.block(head, lines))
    }

    mutating func makeCodable(dates: DateStyle? = nil) {
        protocols += dates == nil ? ["Codable"] : ["Codable", "CustomizesDecoding"]
        if let dates { sections.append(["static let dateStrategy: DateStrategy? = .\(dates)"]) }
    }

    mutating func addCodingKeys(_ keys: [(name: String, key: String)]) {
        add(
            "enum CodingKeys: String, CodingKey",
            keys.map { "case \($0.name)" + ($0.name == $0.key ? "" : " = " + SwiftNames.literal($0.key)) })
    }

    static func block(_ head: String, _ lines: [String]) -> [String] {
        [head + " {"] + lines.map { $0.isEmpty ? "" : "    " + $0 } + ["}"]
    }

    static func switching(_ subject: String, _ branches: [String]) -> [String] {
        ["switch \(subject) {"] + branches + ["}"]
    }

    /// A key as the arguments of a `Mapper` or a `MapWriter`.
    static func mapperKey(_ key: String, and others: String = "") -> String {
        SwiftNames.literal(key) + others + (isPathSyntax(key) ? ", keyPathIsNested: false" : "")
    }

    /// A key as the argument of `@From`.
    static func fromKey(_ key: String) -> String { (isPathSyntax(key) ? "key: " : "") + SwiftNames.literal(key) }

    /// A key as a path for the macro.
    static func macroKey(_ key: String) -> String {
        SwiftNames.literal(isPathSyntax(key) ? "[\(JSONValue.string(key))]" : key)
    }

    /// A case of a `@Mappable` enum.
    static func macroCase(_ name: String, for text: String) -> String {
        (name == text ? "" : "@From(\(SwiftNames.literal(text))) ") + "case \(name)"
    }

    private static func isPathSyntax(_ key: String) -> Bool {
        key.isEmpty || key.utf8.contains(where: ".[]*`".utf8.contains)
    }
}
