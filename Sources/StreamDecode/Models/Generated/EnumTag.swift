#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// The tag of an enum that is being written. Its payload, and a model around it, may have a value at the same path.
struct EnumTag {
    /// With the keys as they are written.
    let steps: [JSONPath.Component]
    /// The names of the case, as text. The first is the tag.
    let names: [String]
    let value: any Encodable
    /// Whether the payload has been read with the tag in it.
    var isInPayload: Bool = false
    var isWritten: Bool = true

    /// Whether another value for the tag, given as JSON, is another name of the case, and so takes the tag's place.
    ///
    /// Any other value is an error: it would be lost, or be read back as another case.
    func givesWay(to json: [UInt8], at codingPath: @autoclosure () -> [any CodingKey]) throws -> Bool {
        let name = try String(scalarJSON: json)
        if name == names[0] || json.elementsEqual("null".utf8) { return false }
        if names.contains(name) { return true }
        let message =
            "A property has \(name.quotedAsJSON) for the tag, but the case is called \(names[0].quotedAsJSON)."
        throw EncodingError.invalidValue(name, .init(codingPath: codingPath(), debugDescription: message))
    }

    /// The same tag, as seen from a value that lies some steps along its path.
    func inside(depth: Int) -> EnumTag { EnumTag(steps: Array(steps.dropFirst(depth)), names: names, value: value) }
}

extension Slot {
    /// The index among the session's `tags` of one whose path ends at a child, or leads through it.
    func indexOfTag(at child: Branch) -> Int? {
        guard session.tags.contains(where: { $0.serial == modelSerial }) else { return nil }
        let steps = child.chain.map(\.step)
        return session.tags.lastIndex { $0.serial == modelSerial && $0.tag.steps.starts(with: steps) }
    }

    /// Notes a tag for as long as the slot's model is open.
    func add(_ tag: EnumTag) {
        while let last = session.tags.last, session.indexOfLevel(last.serial) == nil { session.tags.removeLast() }
        session.tags.append((modelSerial, tag))
        session.relay?.tags.append(tag)
    }

    /// A dictionary is read without the keys of the models that it shares an object with, so such an entry would be lost.
    ///
    /// - Parameter spared: A key that is allowed all the same.
    func refuseTaken(among keys: some Sequence<String>, sparing spared: String? = nil) throws {
        guard branch == nil else { return }
        try endNestedContainers()
        let tags = session.tags.filter { $0.serial == serial && $0.tag.steps.count == 1 && !$0.tag.isInPayload }
        var taken = session.trail.typesOfValue.reduce(Set(tags.compactMap(\.tag.steps[0].key))) {
            $0.union($1.readKeys)
        }
        if case .convertToSnakeCase = session.rules.keyStrategy { taken.formUnion(taken.map(\.snakeCased)) }
        guard !taken.isEmpty, let key = keys.first(where: { $0 != spared && taken.contains($0) }) else { return }
        throw refusal(
            "The entry for \(key.quotedAsJSON) would not be read back, since a property or a tag has that key.")
    }
}

extension String {
    /// The string that some JSON holds, or the text of any other value.
    init(scalarJSON json: [UInt8]) throws {
        let isString = json.first == UInt8(ascii: "\"")
        self = isString ? try StreamDecoder().decode(String.self, from: json) : String(decoding: json, as: UTF8.self)
    }
}
