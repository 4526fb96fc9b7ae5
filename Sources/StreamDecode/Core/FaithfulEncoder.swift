/// The library's own encoder, as the types see it that keep the text which they were read from.
protocol FaithfulEncoder: Encoder {
    /// Whether a single-value container writes such a type with that text.
    var keepsText: Bool { get }
}

extension Encoder {
    /// Hands a `JSONValue` or `RawJSON` over whole, if this encoder can write it as it was read.
    func takesWhole(_ value: some Encodable) throws -> Bool {
        guard (self as? any FaithfulEncoder)?.keepsText == true else { return false }
        var container = singleValueContainer()
        try container.encode(value)
        return true
    }
}
