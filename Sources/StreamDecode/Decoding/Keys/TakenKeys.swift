/// The keys of one object that the models around a flattened dictionary read themselves. The dictionary gets the rest.
struct TakenKeys {
    /// As the object has them.
    var keys: Set<String>
    var isAll: Bool = false
    /// Whether a `JSONValue` or `RawJSON` lacks them too, as it does when it is the payload of a case.
    var bindsWholeValues: Bool = false
    /// How the file spells the keys that another decoder's strategy has changed.
    private let spellings: [String: String]?
    private let offsets: (Int, Int)

    /// Starts with those that are taken from this object already.
    init(from object: Node, adding keys: Set<String>) throws {
        let outer = object.takenKeys
        self.keys = outer?.keys.union(keys) ?? keys
        self.spellings = try outer?.spellings ?? object.foreignSpellings()
        self.offsets = (object.byteOffset, object.event.offset)
    }

    /// The key under which a member is among the rest, or nil if it is taken.
    func restKey(_ key: String) -> String? { isAll || keys.contains(key) ? nil : spellings?[key] ?? key }

    /// Holds while `read` runs.
    func holding<Value>(in session: Session, _ read: () throws -> Value) rethrows -> Value {
        let outer = session.takenKeys
        session.takenKeys = self
        defer { session.takenKeys = outer }
        return try read()
    }

    fileprivate func belongs(to object: Node) -> Bool { offsets == (object.byteOffset, object.event.offset) }
}

extension Node {
    /// Nil unless a model shares this object with the value that is being read.
    var takenKeys: TakenKeys? {
        @inline(__always) get { session.takenKeys?.belongs(to: self) == true ? session.takenKeys : nil }
    }

    /// Whether this is the payload of a case, and lacks some members that a model around its enum has read.
    var isTrimmedPayload: Bool {
        @inline(__always) get { session.takenKeys?.bindsWholeValues == true && takenKeys?.keys.isEmpty == false }
    }

    /// Whether models have taken every member of this object.
    func hasNoRest() throws -> Bool {
        guard let taken = takenKeys else { return false }
        var members = try ChildCursor(self, bytesPerChild: 0)
        while let member = try members.next() {
            if taken.restKey(member.keyToken.repairedString) != nil { return false }
        }
        return true
    }
}
