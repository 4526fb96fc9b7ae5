import Foundation
import StreamDecode

// Bodies of 1 MB and 10 MB, for the settings and wrappers that a server uses.
extension WorstCase {
    private struct Tree: Decodable {
        let rows: [Awkward.LastKey]
        let inner: [Tree]
        let last: Int
    }

    #if MACROS
    @Mappable(writes: false)
    struct MacroTree {
        let rows: [Awkward.LastKey]
        let inner: [MacroTree]
        let last: Int
    }
    #else
    private typealias MacroTree = Tree
    #endif

    var strangersRecipe: Recipe {
        let keys = { (count: Int) in "{" + (0..<count).map { "\"key\($0)\":1," }.joined() + #""last":0}"# }
        func rows(_ row: String) -> (Int) -> String { { "[" + (row + ",") * $0 + row + "]" } }
        // 200 models deep, with many good rows at each level and `leaf` at the bottom.
        func nested(_ leaf: String) -> (Int) -> String {
            { (#"{"rows":\#(rows(#"{"last":1}"#)($0)),"inner":["#) * 200 + leaf + #"],"last":1}"# * 200 }
        }
        return switch self {
        case .unknownKeys:
            Recipe(
                title: "strict: many unknown keys", count: 720_000, text: keys, decode: refused(Awkward.LastKey.self))
        case .uniqueKeys:
            Recipe(
                title: "strict: many keys in a dictionary", count: 720_000, text: keys,
                decode: strict([String: Int].self))
        case .repeatedKeys:
            Recipe(
                title: "strict: a repeated key in each object", count: 500_000, text: rows(#"{"last":1,"last":2}"#),
                decode: refused([Awkward.LastKey].self))
        case .strictNesting:
            Recipe(title: "strict: deep nesting", count: 4500, text: nested(""), decode: strict(Tree.self))
        case .limitedInput:
            Recipe(
                title: "maxInputBytes: many line breaks", count: 5_000_000, text: { "[" + "\n " * $0 + "]" },
                decode: whole([Int].self) { $0.limits.maxInputBytes = 20_000_000 })
        case .checkedKeys:
            Recipe(
                title: "Checked: many unknown keys", count: 720_000, text: keys,
                decode: strict(Checked<Awkward.LastKey>.self))
        case .checkedElements:
            Recipe(
                title: "Checked: many bad elements after good ones", count: 500_000,
                text: { "[" + #"{"last":1},"# * $0 + #"{"l":""},"# * $0 + "0]" },
                decode: strict(Checked<[Awkward.LastKey]>.self))
        case .checkedObjects:
            Recipe(
                title: "Checked: an unknown key in each object", count: 550_000, text: rows(#"{"last":1,"ask":2}"#),
                decode: strict(Checked<[Awkward.LastKey]>.self))
        case .checkedValues:
            Recipe(
                title: "Checked: each element, and all bad", count: 500_000, text: rows(#"{"last":"","ask":2}"#),
                decode: strict([Checked<Awkward.LastKey>].self))
        case .checkedLines:
            Recipe(
                title: "Checked: bad and broken lines", count: 500_000, text: { "{\"last\":\"\"}\n{\"last\"\n" * $0 }
            ) {
                try $1.lines(Checked<Awkward.LastKey>.self, from: .data($0)).count()
            }
        case .checkedNesting:
            Recipe(
                title: "Checked: a problem deep down", count: 4500, text: nested("{}"),
                decode: strict(Checked<Tree>.self))
        default:
            Recipe(
                title: "the same for @Mappable", count: 4500, text: nested("{}"),
                decode: strict(Checked<MacroTree>.self))
        }
    }

    private func strict(_ type: (some Decodable).Type) -> (Data, StreamDecoder) throws -> Any {
        whole(type) { $0.strictness = StreamDecoder.strict.strictness }
    }

    private func refused(_ type: (some Decodable).Type) -> (Data, StreamDecoder) throws -> Any {
        { data, decoder in
            do { _ = try strict(type)(data, decoder) } catch let error as DecodingError { return error }
            throw RunError("\(rawValue) was not refused.")
        }
    }
}
