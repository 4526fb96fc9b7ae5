#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Writes another decoder's value out as JSON, so that `@Lenient` and `Mappable` need no second set of rules.
///
/// That decoder's key strategy has been applied by then. Its other strategies cannot be seen, so the decoder of each
/// value is kept, and asked for dates and data.
private struct ForeignValue {
    var decoders: [Int: any Decoder] = [:]
    /// Only the key strategy that has been seen at work. A `Mapper` needs it to find a key as the file spells it.
    var rules: DecodingRules = DecodingRules()

    mutating func write(_ decoder: any Decoder, to tokens: inout TokenWriter) throws {
        decoders[tokens.position] = decoder
        if let object = try? decoder.container(keyedBy: DynamicKey.self) {
            try decoder.checkForeignStack()
            let (names, written) = (Set(object.allKeys.map(\.stringValue)), try decoder.writtenKeys())
            if names != written, names == Set(written.map(KeyRule.convertFromSnakeCase)) {
                rules.keyStrategy = .convertFromSnakeCase
            }
            try tokens.open(.object)
            for key in object.allKeys.sorted(by: { $0.stringValue < $1.stringValue }) {
                try tokens.write(key: key.stringValue)
                try write(object.superDecoder(forKey: key), to: &tokens)
            }
            try tokens.close(.object)
        } else if var array = try? decoder.unkeyedContainer() {
            try decoder.checkForeignStack()
            try tokens.open(.array)
            while !array.isAtEnd { try write(array.superDecoder(), to: &tokens) }
            try tokens.close(.array)
        } else if let scalar = try JSONValue(scalarIn: decoder.singleValueContainer()) {
            try scalar.write(to: &tokens)
        } else {
            // What that decoder cannot read becomes a string that ours cannot, so it matters only if it is asked for.
            try tokens.write(json: Bytes(#""\uD800""#))
        }
    }
}

extension Decoder {
    /// The keys of an object, which no strategy changes for a dictionary.
    fileprivate func writtenKeys() throws -> Set<String> {
        Set(try singleValueContainer().decode([String: Skipped].self).keys)
    }

    /// Like `Node.checkStack`, for a container of a decoder that is not ours.
    func checkForeignStack() throws {
        // `JSONDecoder` builds a coding path recursively, for each error, so there must be room for that too.
        let room = Stack.room
        guard room < 256 << 10, room < 0 || room < codingPath.count * 256 else { return }
        throw Fault.outOfStack.error(at: .root)
    }
}

private struct Skipped: Decodable {
    init(from decoder: any Decoder) {}
}

extension Node {
    /// Decodes a value from its node, which is made first if the decoder is not ours.
    static func decode<Value>(from decoder: any Decoder, decoders: TypeDecoders, _ read: (Node) throws -> Value) throws
        -> Value
    {
        if let node = Node(decoder) { return try read(node) }
        let node = try Node(foreign: decoder, decoders: decoders)
        return try node.session.checkingFinalError { try read(node) }
    }

    private init(foreign decoder: any Decoder, decoders: TypeDecoders) throws {
        var value = ForeignValue()
        let json = try TokenWriter.text { try value.write(decoder, to: &$0) }
        let options = ReadingOptions(syntax: .nonFiniteNumbers)
        let session = Session(decoders: decoders, rules: value.rules, options: options, userInfo: decoder.userInfo)
        let context = try RunContext(
            json: json, at: Location(codingPath: decoder.codingPath), maxDepth: options.limits.maxDepth,
            session: session)
        context.foreignDecoders = value.decoders
        self.init(rootOf: context)
    }

    /// This value in the decoder that it came from, if that is not ours.
    func foreignContainer() throws -> (any SingleValueDecodingContainer)? {
        try context.foreignDecoders?[event.tokenStart]?.singleValueContainer()
    }

    /// The keys of an object of another decoder as they are written, by what `.convertFromSnakeCase` has made of them.
    func foreignSpellings() throws -> [String: String]? {
        guard case .convertFromSnakeCase = session.rules.keyStrategy,
            let written = try context.foreignDecoders?[event.tokenStart]?.writtenKeys()
        else { return nil }
        return Dictionary(written.map { (KeyRule.convertFromSnakeCase($0), $0) }, uniquingKeysWith: min)
    }

    /// Whether a dictionary can get its keys from those. Its values are then read under the rules of the models around it.
    @inline(__always)
    func needsForeignSpellings() throws -> Bool {
        guard let decoder = context.foreignDecoders?[event.tokenStart], takenKeys == nil else { return false }
        return try foreignSpellings()?.count == decoder.writtenKeys().count
    }

    /// Like `foreignContainer()`, for an object whose keys are data and were changed by that decoder's key strategy.
    @inline(__always)
    func foreignContainerIfKeysWereRenamed() throws -> (any SingleValueDecodingContainer)? {
        guard let decoder = context.foreignDecoders?[event.tokenStart] else { return nil }
        let written = try decoder.writtenKeys()
        let isUnchanged =
            try written.count == event.length && children.allSatisfy { written.contains(try at($0).writtenKey()) }
        return isUnchanged ? nil : try decoder.singleValueContainer()
    }
}
