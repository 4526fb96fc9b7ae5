import Foundation
import StreamDecode

// Values that a careless writer copies at each level. The text only says how large the value is.
extension WorstCase {
    /// Its keys are not in sorted order.
    private struct Chain: Encodable {
        private enum CodingKeys: CodingKey {
            case text, next, done
        }

        let levels: Int
        let text: String
        /// Whether each level writes a key a second time.
        let goesBack: Bool

        func encode(to encoder: any Encoder) throws {
            var container = encoder.container(keyedBy: CodingKeys.self)
            try container.encode(false, forKey: .done)
            try container.encode(text, forKey: .text)
            if levels > 1 {
                try container.encode(Chain(levels: levels - 1, text: text, goesBack: goesBack), forKey: .next)
            }
            if goesBack { try container.encode(true, forKey: .done) }
        }
    }

    var writingRecipe: Recipe? {
        switch self {
        case .sortedLevels:
            levels("writing: levels of 20 kB with sorted keys", formatting: .sortedKeys, goesBack: false)
        case .revisedLevels: levels("writing: levels of 20 kB that go back", formatting: [], goesBack: true)
        case .filledEntries:
            Recipe(title: "filling OrderedEntries by key", count: 200_000, text: { "a" * $0 }) { data, _ in
                var entries = OrderedEntries<Int>()
                for number in data.indices { entries["key\(number)"] = number }
                return entries
            }
        default: nil
        }
    }

    private func levels(_ title: String, formatting: JSONEncoder.OutputFormatting, goesBack: Bool) -> Recipe {
        let text = "a" * 20_000
        let chain = { (data: Data) in Chain(levels: data.count / 20_000, text: text, goesBack: goesBack) }
        let (ours, theirs) = (StreamEncoder(), JSONEncoder())
        return Recipe(
            title: title, count: 200, text: { text * $0 },
            decode: { data, _ in
                var encoder = ours
                encoder.outputFormatting = formatting
                return try encoder.encode(chain(data))
            },
            rival: (
                "JSONEncoder",
                { data, _ in
                    theirs.outputFormatting = formatting
                    return try theirs.encode(chain(data))
                }
            ))
    }
}
