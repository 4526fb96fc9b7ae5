/// One table of all files: each front with each parser, as a multiple of `JSONDecoder`'s speed.
struct Summary: CustomStringConvertible {
    private static var fronts: [(way: Way, title: String)] {
        [(.decode, "Decodable"), (.mappable, "Mappable")] + (Lineup.hasMacroModels ? [(.macro, "@Mappable")] : [])
    }

    let comparisons: [Comparison]

    var description: String {
        let columns = ParserName.allCases.flatMap { parser in Self.fronts.map { (parser: parser, front: $0) } }
        let headers = [
            ["", ""] + columns.map(\.parser.rawValue), ["× JSONDecoder", "size"] + columns.map(\.front.title),
        ]
        let rows = comparisons.map { file in
            [file.file, file.bytes.asSize]
                + columns.map { column in
                    file.rows.first { $0.way == column.front.way && $0.parser == column.parser }?
                        .speedOverJSONDecoder.map { $0.fixed(1) + "×" } ?? "-"
                }
        }
        return Table(rows: headers + rows, rightAligned: Set(1...columns.count + 1)).description
    }
}
