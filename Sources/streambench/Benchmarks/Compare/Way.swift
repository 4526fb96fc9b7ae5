/// What a contender does with a file. The raw value is its name on the command line.
enum Way: String, CaseIterable, Encodable {
    case serialization, reference, decode, elements, lenient, mappable, macro, events
    case snakeCaseReference = "reference-snake-case"
    case snakeCase = "snake-case"
    case parseAhead = "parse-ahead"
    case mappableParseAhead = "mappable-parse-ahead"
    case parallel, strict, checked
    case macroStrict = "macro-strict"
    case macroElements = "macro-elements"
    case macroChecked = "macro-checked"
    case nestedLoop = "nested-loop"
    case withParent = "with-parent"
    case yajlAlone = "yajl-alone"

    var title: String {
        switch self {
        case .serialization: "JSONSerialization"
        case .reference: "JSONDecoder"
        case .decode: "StreamDecode whole"
        case .elements: "StreamDecode streaming"
        case .lenient: "StreamDecode lenient"
        case .mappable: "StreamDecode Mappable"
        case .macro: "StreamDecode @Mappable"
        case .events: "StreamDecode events"
        case .snakeCaseReference: "JSONDecoder, snake_case"
        case .snakeCase: "StreamDecode whole, snake_case"
        case .parseAhead: "StreamDecode whole, parse-ahead"
        case .mappableParseAhead: "StreamDecode Mappable, parse-ahead"
        case .parallel: "StreamDecode parallelElements"
        case .strict: "StreamDecode whole, strict"
        case .checked: "StreamDecode streaming, Checked"
        case .macroStrict: "StreamDecode @Mappable, strict"
        case .macroElements: "StreamDecode @Mappable streaming"
        case .macroChecked: "StreamDecode @Mappable streaming, Checked"
        case .nestedLoop: "StreamDecode @Mappable, a loop over nested records"
        case .withParent: "StreamDecode @Mappable, the same by withParent"
        case .yajlAlone: "yajl alone"
        }
    }

    /// `JSONDecoder` with the same settings.
    var reference: Way { self == .snakeCase || self == .snakeCaseReference ? .snakeCaseReference : .reference }
}
