extension JSONValue {
    /// Creates a value from dictionaries and arrays of strings, numbers, Booleans and nulls. Anything else throws.
    public init(any value: Any) throws {
        self = try StreamDecoder().forValues.decode(JSONValue.self, from: .object(value))
    }

    /// Decodes a model from this value.
    public func decode<T: Decodable>(_ type: T.Type, decoder: StreamDecoder = StreamDecoder()) throws -> T {
        try decoder.forValues.decode(type, from: .string(description))
    }
}

extension StreamDecoder {
    /// A `JSONValue` can hold NaN, and need not be an object.
    fileprivate var forValues: StreamDecoder {
        var decoder = self
        decoder.syntax.insert(.nonFiniteNumbers)
        (decoder.assumesTopLevelDictionary, decoder.isUsersText) = (false, false)
        return decoder
    }
}
