/// How the models of a file are written. The raw value is its name on the command line.
enum WritingWay: String, CaseIterable, Encodable {
    case reference, encodable, mappable, macro
    case oneLine = "to-json-string"

    /// For `streambench measure`, before the name of a lineup.
    static let groupPrefix: String = "encode-"

    var title: String {
        switch self {
        case .reference: "JSONEncoder"
        case .encodable: "Encodable"
        case .mappable: "write(to:)"
        case .macro: "@Mappable"
        case .oneLine: "toJSONString"
        }
    }
}
