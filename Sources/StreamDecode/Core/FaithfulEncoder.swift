/// The library's own encoder, as the types see it that keep the text which they were read from.
protocol FaithfulEncoder: Encoder {}

extension Encoder {
    /// Hands a value over whole, if this encoder can write it as it was read.
    func takesWhole(_ value: some Encodable) throws -> Bool {
        guard self is any FaithfulEncoder else { return false }
        var container = singleValueContainer()
        try container.encode(value)
        return true
    }
}
