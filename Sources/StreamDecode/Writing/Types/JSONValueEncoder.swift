/// Writes a `JSONValue` with its numbers as they were read, and its keys sorted.
final class JSONValueEncoder: TypeEncoder<JSONValue> {
    override func write(_ value: JSONValue, to session: EncodingSession) throws {
        switch value {
        case .null: try session.tokens.writeNull()
        case .bool(let bool): try session.tokens.write(bool)
        case .string(let string): try session.tokens.write(string)
        case .number(let number):
            guard number.isFinite else { return try session.write(nonFinite: Double(number.description) ?? .nan) }
            try session.tokens.write(number: number.description)
        case .array(let elements):
            try session.checkStack()
            try session.write(elements) { try write($0, to: session) }
        case .object(let members): try write(members, to: session)
        }
    }

    @inline(never)
    private func write(_ members: [String: JSONValue], to session: EncodingSession) throws {
        try session.checkStack()
        try session.writeContainer(.object) {
            for (key, value) in members.sorted(by: { $0.key.precedesAsKey($1.key) }) {
                try session.writeEntry(key) { try write(value, to: session) }
            }
        }
    }
}
