/// Gives each name a number, from 0 in the order that they come.
///
/// Names are compared as `String`s are, so the two ways to spell "é" are one name, as in Foundation. The standard
/// library's hash is seeded, so input cannot be made to collide.
final class KeyNumbers {
    /// The most that a name takes, with its candidate, just after everything has grown.
    static var bytesPerName: Int { 74 }

    private var table: KeyTable = KeyTable()
    // Two arrays, since a `KeyName` would be padded from 17 bytes to 24.
    private var texts: [String] = []
    private var areFolded: [Bool] = []
    /// The one after that which was found last. A loop over `allKeys` asks in that order, which needs no hashing.
    private var expected: Int = 0

    subscript(number: Int) -> KeyName { KeyName(text: texts[number], isFolded: areFolded[number]) }

    func number(of name: KeyName) -> Int? {
        let isExpected = expected < texts.count && self[expected] == name
        let number = isExpected ? expected : table.entry(withHash: name.shortHash) { self[$0] == name }
        if let number { expected = number + 1 }
        return number
    }

    /// The same, but a new name gets a number.
    func number(adding name: KeyName) -> Int {
        let hash = name.shortHash
        if let known = table.entry(withHash: hash, where: { self[$0] == name }) { return known }
        table.append(texts.count, withHash: hash)
        texts.append(name.text)
        areFolded.append(name.isFolded)
        return texts.count - 1
    }
}

extension KeyName {
    fileprivate var shortHash: UInt32 { UInt32(truncatingIfNeeded: text.hashValue) }
}
