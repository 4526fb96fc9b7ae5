/// Gives each name a number, from 0 in the order that they come.
///
/// Names are compared as `String`s are, so the two ways to spell "é" are one name, as in Foundation. The standard
/// library's hash is seeded, so input cannot be made to collide.
final class KeyNumbers {
    /// The most that a name takes, with its candidate, just after everything has grown.
    static var bytesPerName: Int { 74 }

    @exclusivity(unchecked) private var table: KeyTable = KeyTable()
    // Two arrays, since a `KeyName` would be padded to 24 bytes.
    @exclusivity(unchecked) private var texts: [String] = []
    @exclusivity(unchecked) private var areFolded: [Bool] = []
    /// The one after that which was found last. A loop over `allKeys` asks in that order, which needs no hashing.
    @exclusivity(unchecked) private var expected: Int = 0

    subscript(number: Int) -> KeyName { KeyName(text: texts[number], isFolded: areFolded[number]) }

    func number(of name: KeyName) -> Int? {
        let isExpected = expected < texts.count && isName(name, at: expected)
        let number = isExpected ? expected : table.entry(withHash: Self.hash(name)) { isName(name, at: $0) }
        if let number { expected = number + 1 }
        return number
    }

    /// The same, but a new name gets a number.
    func number(adding name: KeyName) -> Int {
        let hash = Self.hash(name)
        if let known = table.entry(withHash: hash, where: { isName(name, at: $0) }) { return known }
        table.append(texts.count, withHash: hash)
        texts.append(name.text)
        areFolded.append(name.isFolded)
        return texts.count - 1
    }

    private func isName(_ name: KeyName, at number: Int) -> Bool {
        texts[number] == name.text && areFolded[number] == name.isFolded
    }

    private static func hash(_ name: KeyName) -> UInt32 { UInt32(truncatingIfNeeded: name.text.hashValue) }
}
