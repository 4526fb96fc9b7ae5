/// The strings of one place, for as long as they are few and short.
struct Vocabulary {
    private static let maxWords: Int = 20
    private static let maxWordBytes: Int = 40

    private var words: Set<String>? = []
    private var count: Int = 0

    /// The values for an enum, if there are several and they come again.
    var cases: Set<String>? { words.flatMap { $0.count >= 2 && count >= $0.count * 2 ? $0 : nil } }

    mutating func add(_ word: String) {
        count += 1
        // A case could not keep two spellings of one text apart.
        let isRespelled = words?.insert(word).memberAfterInsert.utf8.elementsEqual(word.utf8) == false
        if isRespelled || word.utf8.count > Self.maxWordBytes || words?.count ?? 0 > Self.maxWords { words = nil }
    }

    mutating func absorb(_ other: Vocabulary) {
        let total = count + other.count
        if other.words == nil { words = nil }
        for word in other.words ?? [] { add(word) }
        count = total
    }
}
