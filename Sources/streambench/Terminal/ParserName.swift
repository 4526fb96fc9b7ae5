import StreamDecode

/// A parser of this build, as the command line spells it.
enum ParserName: String, CaseIterable, Encodable {
    case builtIn = "built-in"
    #if LINKS_YAJL
    case yajl
    #endif

    var kind: ParserKind {
        switch self {
        case .builtIn: .builtIn
        #if LINKS_YAJL
        case .yajl: .yajl
        #endif
        }
    }
}

extension StreamDecoder {
    /// The default decoder with this parser, or with the default one.
    init(_ name: ParserName?) {
        self.init()
        if let name { parser = name.kind }
    }
}

extension Command.Option {
    /// For the commands on a user's file.
    static let parser: Command.Option = Command.Option(
        "--parser", "NAME", help: "built-in or yajl. Default: built-in, which is faster.")
}
