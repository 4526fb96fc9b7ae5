/// Reads the syntax described at ``JSONPath``. The macro compiles this file too, to check paths.
struct JSONPathParser {
    enum Piece: Equatable {
        case syntax(Unicode.Scalar)
        /// Interpolated text, which is never taken for syntax.
        case text(String)
    }

    private let pieces: [Piece]
    private var rest: ArraySlice<Piece>

    init(_ pieces: [Piece]) {
        self.pieces = pieces
        self.rest = pieces[...]
    }

    mutating func parse() throws(JSONPathError) -> [JSONPath.Component] {
        var components: [JSONPath.Component] = []
        while !rest.isEmpty {
            if take("[") {
                components.append(try bracketed())
            } else if components.isEmpty || take(".") {
                components.append(try dotted())
            } else {
                throw failure("expected '.' or '['")
            }
        }
        return components
    }

    private mutating func bracketed() throws(JSONPathError) -> JSONPath.Component {
        let component: JSONPath.Component = take("*") ? .anyElement : take("\"") ? .key(try quoted()) : try index()
        guard take("]") else { throw failure("expected ']'") }
        return component
    }

    private mutating func dotted() throws(JSONPathError) -> JSONPath.Component {
        if take("*") { return .anyMember }
        if take("`") {
            let component = try index()
            guard take("`") else { throw failure("expected a closing '`'") }
            return component
        }
        guard let key = text(until: ".[]") else {
            throw failure("expected a key (a path has no leading or double dot)")
        }
        return .key(key)
    }

    private mutating func index() throws(JSONPathError) -> JSONPath.Component {
        var digits = ""
        while case .syntax(let scalar) = rest.first, "0"..."9" ~= scalar {
            digits.unicodeScalars.append(scalar)
            rest.removeFirst()
        }
        guard let index = Int(digits) else { throw failure("expected an index, '*' or a key in double quotes") }
        return .index(index)
    }

    private mutating func quoted() throws(JSONPathError) -> String {
        var units: [UInt16] = []
        while true {
            units += (text(until: "\"\\") ?? "").utf16
            if take("\"") { return String(decoding: units, as: UTF16.self) }
            guard take("\\"), case .syntax(let letter) = rest.popFirst() else { throw failure("unclosed quote") }
            if letter.isASCII, let byte = UInt8(escapeLetter: UInt8(letter.value)) {
                units.append(UInt16(byte))
            } else if letter == "u", rest.count >= 4, let unit = UInt16(Self.spelling(of: rest.prefix(4)), radix: 16) {
                units.append(unit)
                rest.removeFirst(4)
            } else {
                throw failure("unknown escape")
            }
        }
    }

    private mutating func text(until stops: String) -> String? {
        let taken = rest.prefix { piece in !stops.unicodeScalars.contains { piece == .syntax($0) } }
        rest.removeFirst(taken.count)
        return taken.isEmpty ? nil : Self.spelling(of: taken)
    }

    private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
        guard rest.first == .syntax(scalar) else { return false }
        rest.removeFirst()
        return true
    }

    private func failure(_ reason: String) -> JSONPathError {
        let column = Self.spelling(of: pieces[..<rest.startIndex]).count + 1
        return JSONPathError(path: Self.spelling(of: pieces[...]), reason: "\(reason) at character \(column).")
    }

    private static func spelling(of pieces: ArraySlice<Piece>) -> String {
        pieces.reduce(into: "") { spelling, piece in
            switch piece {
            case .syntax(let scalar): spelling.unicodeScalars.append(scalar)
            case .text(let text): spelling += text
            }
        }
    }
}
