/// The parser that turns text into events. Values, repairs, errors and positions are the same from each.
public struct ParserKind: Hashable, Sendable {
    enum Implementation {
        case builtIn
        #if LINKS_YAJL
        case yajl
        #endif
    }

    let implementation: Implementation

    /// The faster parser, written in Swift with vector instructions. It is the default where yajl is not linked.
    public static var builtIn: ParserKind { ParserKind(implementation: .builtIn) }

    #if LINKS_YAJL
    /// The system's yajl. It is there on Linux with the package trait `Yajl`, and is then the default.
    public static var yajl: ParserKind { ParserKind(implementation: .yajl) }

    static var standard: ParserKind { .yajl }
    #else
    static var standard: ParserKind { .builtIn }
    #endif

    /// How large an input must be for a thread of its own to pay. For the built-in parser none does: it is a sixth of the
    /// work, and moving its events between cores costs as much.
    var parseAheadBytes: Int { implementation == .builtIn ? .max : 8 << 20 }
}
