/// Gives each name a number, from 0 in the order that they come.
///
/// Names are compared as `String`s are, so the two ways to spell "é" are one name, as in Foundation. The standard
/// library's hash is seeded, so input cannot be made to collide.
final class KeyNumbers {
    /// The most that a name takes, with its candidate, just after everything has grown.
    static var bytesPerName: Int { 74 }

    private var table: KeyTable = KeyTable()
    // Two arrays, since a `KeyName` would be padded to 24 bytes.
    private var texts: [String] = []
    private var areFolded: [Bool] = []

    subscript(number: Int) -> KeyName { KeyName(text: texts[number], isFolded: areFolded[number]) }

    func number(of name: KeyName) -> Int? {
        table.entry(withHash: Self.hash(name)) { isName(name, at: $0) }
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
