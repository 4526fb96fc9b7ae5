#if MACROS
import SwiftSyntax

/// Writes the calls of one `_PropertyReader`, which must not be asked for a key twice.
struct ReaderCalls {
    private var askedKeys: Set<String> = []

    /// The expression that reads a value.
    mutating func read(_ paths: [Path], default fallback: Property.Default = .implicit) -> String {
        let arguments = key(among: paths) ?? Self.arguments(for: paths) + Self.steps(of: paths)
        guard case .expression(let code) = fallback else { return "try reader.read(\(arguments))" }
        return "try reader.read(\(arguments), default: \(code))"
    }

    /// The statement that sets a stored property.
    mutating func set(_ property: Property) -> String {
        if property.isConstant { return "try reader.check(\(property.stored), \(Self.arguments(for: property.paths)))" }
        guard property.isUpdated else {
            return "\(property.stored) = \(read(property.paths, default: property.fallback))"
        }
        return
            "try reader.update(&\(property.stored), \(key(among: property.paths).map { "from: " + $0 } ?? Self.arguments(for: property.paths) + Self.steps(of: property.paths)))"
    }

    private mutating func key(among paths: [Path]) -> String? {
        guard paths.count == 1, let key = paths[0].searchedKey, askedKeys.insert(key).inserted else { return nil }
        return key.asLiteral
    }

    /// The argument that spares the library the parsing of one path, or of several keys. Empty for any other paths.
    private static func steps(of paths: [Path]) -> String {
        let isOnePath = paths.count == 1
        guard isOnePath ? paths[0].firstKey != nil : paths.allSatisfy({ $0.key != nil }) else { return "" }
        var code = ""
        for step in paths.flatMap(\.steps) {
            let earlier = code.isEmpty ? "" : ", \(isOnePath ? "in" : "unless"): \(code)"
            switch step {
            case .key(let key) where Path(key: key).searchedKey != nil: code = "$0.find(\(key.asLiteral)\(earlier))"
            case .index(let index): code = "$0.find(\(index)\(earlier))"
            default: return ""
            }
        }
        return ", steps: { \(code) }"
    }

    private static func arguments(for paths: [Path]) -> String {
        let literals = paths.map(\.text.asLiteral)
        return "path: \(literals[0])" + (paths.count > 1 ? ", or: " + literals.dropFirst().joined(separator: ", ") : "")
    }
}

extension Path {
    /// The statement that writes a value here.
    func write(_ value: String) -> String {
        plainKey.map { "try map._write(\(value), to: \($0.asLiteral))" }
            ?? "try map.write(\(value), to: \(text.asLiteral))"
    }
}

extension [Property] {
    /// The statements that read them all.
    var reader: [String] {
        var calls = ReaderCalls()
        return enumerated().map { number, property in
            let statement = calls.set(property)
            let dated = property.dates.map {
                block(
                    "do",
                    [
                        "let _dates = reader.begin(dates: \($0), property: \(number))", "defer { reader.end(_dates) }",
                        statement,
                    ])
            }
            return (dated ?? statement).only(if: property.condition)
        }
    }

    /// The same for a struct. One that is set a property at a time is copied once more at the end of its initialiser.
    var structReader: [String] {
        let (constants, read) = (filter(\.isConstant), filter { !$0.isConstant })
        guard read.count > 1, read.allSatisfy({ $0.condition == nil && !$0.isUpdated }), allSatisfy({ $0.dates == nil })
        else { return reader }
        var calls = ReaderCalls()
        let sides = [read.map(\.stored), read.map { calls.read($0.paths, default: $0.fallback) }]
        return constants.reader + [
            sides.map { "(\n\(indented([$0.joined(separator: ",\n")]))\n)" }.joined(separator: " = ")
        ]
    }

    /// The statements that write them all.
    var writer: [String] {
        inWritingOrder(fromStep: 0).map { $0.writing.only(if: $0.condition) }
    }

    /// Paths that start alike come together, and indices in order, so that the writer never has to go back.
    func groups(byStep depth: Int) -> [[Property]] {
        func index(_ group: [Property]) -> Int { if case .index(let index) = group[0].step(depth) { index } else { 0 } }
        var groups: [[Property]] = []
        for property in self {
            if let own = property.step(depth), let position = groups.firstIndex(where: { $0[0].step(depth) == own }) {
                groups[position].append(property)
            } else {
                groups.append([property])
            }
        }
        return groups.sorted { index($0) < index($1) }
    }

    private func inWritingOrder(fromStep depth: Int) -> [Property] {
        groups(byStep: depth).flatMap { $0.count > 1 ? $0.inWritingOrder(fromStep: depth + 1) : $0 }
    }
}

extension Property {
    /// One step of the path that is written.
    func step(_ depth: Int) -> JSONPath.Component? { paths[0].steps.dropFirst(depth).first }

    fileprivate var isUpdated: Bool { if case .initialValue = fallback { true } else { false } }
    var hasDefault: Bool { if case .implicit = fallback { isConstant } else { true } }

    /// The statements that add it to an `_Outline`. An extension may not see the name of its type, so they use none.
    func outline(in owner: String) -> String {
        guard !isIsolated else {
            return "outline.add(unknownTypeAt: \(paths.map(\.text).asLiteral))".only(if: condition)
        }
        let member = stored.dropFirst("self".count)
        // After the name of a type, these two would be taken for its metatype.
        let keyPath =
            ["Type", "Protocol"].contains(name.bareName)
            ? "\\\(member) as Swift.KeyPath<\(owner), _>" : "\\\(owner)\(member)"
        let others = paths.count > 1 ? ", or: \(paths.dropFirst().map(\.text).asLiteral)" : ""
        let last = constant.map { ", constant: \($0.trimmed)" } ?? (hasDefault ? ", hasDefault: true" : "")
        let flattening = paths[0].steps.isEmpty ? "\noutline.add(flattened: \(keyPath))" : ""
        let dating = dates.map { "\noutline.note(dates: \($0), of: \(keyPath))" } ?? ""
        return ("outline.add(\(keyPath), at: \(paths[0].text.asLiteral)\(others)\(last))" + dating + flattening).only(
            if: condition)
    }

    /// The statements that write it.
    fileprivate var writing: String {
        if let tagNames { return "try map._write(tag: \(tagNames), to: \(paths[0].text.asLiteral))" }
        let statement =
            paths[0].steps.isEmpty && hasDefault
            ? "try map._write(flattened: \(stored), hasDefault: true)" : paths[0].write(writtenValue)
        let opening = opensPath ? "try map._open(objectAround: \(paths[0].text.asLiteral))\n" : ""
        return opening + dated(statement, by: "map._write", taking: "map")
    }

    /// A statement that writes it, inside the call that sets the strategy of its dates if it has one.
    func dated(_ statement: String, by call: String, taking parameter: String) -> String {
        dates.map { block("try \(call)(dates: \($0))", [statement], taking: parameter) } ?? statement
    }

    /// A nil is left out only where it would be read back as nil. Inside `.some` it is written as null.
    var writtenValue: String {
        guard !hasDefault, !nulls.areWritten else { return ".some(\(stored))" }
        return hasOwnWrapper ? "StreamDecode.MapWriter._wrapper(\(stored), unlessNil: \(value))" : stored
    }
}
#endif
