/// All that decoding knows about snapshots of a document that is still arriving. The folder `Live` has the rest.
protocol LiveReading: AnyObject, SendableMetatype {
    /// The decoder that stands in front of a type's own one in a snapshot.
    static func decoder<Value>(before base: TypeDecoder<Value>) -> TypeDecoder<Value>

    /// Whether the end of this value has yet to arrive.
    func isOpen(_ node: Node) -> Bool
    func note(_ read: LiveRead, at node: Node)
    /// An index of the object's keys that earlier snapshots have begun, if it is worth keeping one.
    func keyIndex(of object: Node, naming: KeyNaming) throws -> KeyIndex?
    /// `resolve` for a value inside one that is open.
    static func resolve<Value>(_ wanted: WantedValue, by decoder: TypeDecoder<Value>) throws -> Value?
}

/// What a model does that a snapshot must know of, because more input may change the outcome.
enum LiveRead {
    case absentKey
    /// It goes through all the children of a container by itself.
    case allChildren
    /// It has read what decides the case of an enum.
    case wholeTag
    /// It has read the only case of an untagged enum that can fit, whatever more arrives.
    case onlyCase
}

/// Thrown in a snapshot for a value of which too little has arrived to show it.
struct NotArrived: Error {}

extension Node {
    /// Nil unless this value may have been read by an earlier snapshot, or be read by a later one.
    var live: (any LiveReading)? { facts.contains(.isLive) ? context.live : nil }

    /// Whether this is a value of a snapshot whose end has not arrived.
    var isOpen: Bool { live?.isOpen(self) == true }

    @inline(__always)
    func tellSnapshot(_ read: LiveRead) {
        if facts.contains(.isLive) { context.live?.note(read, at: self) }
    }
}
