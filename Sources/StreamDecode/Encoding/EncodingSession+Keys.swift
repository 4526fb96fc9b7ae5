// The keys of the open objects: none may come twice, and they may have to be sorted.
extension EncodingSession {
    /// An object with more keys gets a set of them.
    private static var maxPlainKeys: Int { 128 }

    /// Begins a member the quick way. Returns false, and has done nothing, if anything is unusual.
    @inline(never)
    func beginMember(_ key: String, of serial: Int) throws -> Bool {
        try isOpenToMembers(serial) && key.withOwnBytes { try begin(plainKey: $0, mayBePath: false) } == true
    }

    /// Like the `beginMember` above, for a key that is known to be plain, which opens the object if it is the first.
    @inline(__always)
    func beginMember(_ key: ShortKey, of serial: Int) throws -> Bool {
        if levels.top.state == .blank { try openObject(serial) }
        guard isOpenToMembers(serial), !tokens.isPretty else { return false }
        let start = tokens.position
        return add(Member(start: start, hash: try tokens.write(compact: key), keyCount: key.count))
    }

    @inline(never)
    func beginMember(_ key: LiteralKey, of serial: Int) throws -> Bool {
        if levels.top.state == .blank { try openObject(serial) }
        return try isOpenToMembers(serial) && begin(plainKey: key.bytes, mayBePath: false)
    }

    /// Like the `beginMember` above, for a path, which must be a single key.
    @inline(never)
    func beginMember(path: String, of serial: Int) throws -> Bool {
        try path.withOwnBytes { path in
            guard !path.isEmpty else { return false }
            // Any path that starts with neither a bracket nor a backquote starts with a key.
            if levels.top.state == .blank, path[0] != 0x5B, path[0] != 0x60 { try openObject(serial) }
            return try isOpenToMembers(serial) && begin(plainKey: path, mayBePath: true)
        } == true
    }

    /// Begins a member of the last level with any key, as it is written. Returns false if the object has that key.
    func beginMember(written key: String) throws -> Bool {
        try sendIfFull()
        let index = levels.count - 1
        if levels.top.state == .object {
            if try key.withBytes({ try begin(plainKey: $0, mayBePath: false) }) { return true }
            indexKeys(ofLevel: index)
        }
        guard keySets[index].insert(key).inserted else { return false }
        try tokens.write(key: key)
        return true
    }

    /// Copies an object's keys out of the text.
    func indexKeys(ofLevel index: Int) {
        let end = index + 1 < levels.count ? levels[index + 1].firstMember : members.count
        let keys = members.elements[levels[index].firstMember..<end].map {
            String(decoding: key(of: $0, depth: levels[index].depth + 1), as: UTF8.self)
        }
        keySets += repeatElement([], count: max(index + 1 - keySets.count, 0))
        keySets[index] = Set(keys)
        levels[index].state = .indexedObject
    }

    /// Sorts the text of the last level's members.
    func sortMembers() throws {
        let (all, depth, end) = (
            members.elements.slice(levels.top.firstMember..<members.count), tokens.depth, tokens.position
        )
        let order = all.indices.sorted { key(of: all[$0], depth: depth).precedes(key(of: all[$1], depth: depth)) }
        guard !order.elementsEqual(all.indices) else { return }
        let first = all[0].start
        try WritableBytes.temporary(count: end - first) { scratch in
            let text = scratch.written(scratch.fill(from: tokens.text(first..<end), at: 0))
            tokens.takeBack(to: first)
            try tokens.buffer.append(upTo: text.count) { cursor in
                for index in order {
                    cursor.put(
                        text.slice(
                            all[index].start - first..<(index + 1 < all.count ? all[index + 1].start : end) - first))
                }
            }
        }
    }

    private func key(of member: Member, depth: Int) -> Bytes {
        let start = member.start + tokens.indentationCount(atDepth: depth) + 1
        return tokens.text(start..<start + member.keyCount)
    }

    @inline(never)
    private func openObject(_ serial: Int) throws {
        guard levels.top.serial == serial else { return }
        try open(.object)
        levels.top.state = .object
    }

    @inline(__always)
    private func isOpenToMembers(_ serial: Int) -> Bool {
        levels.top.serial == serial && levels.top.state == .object && keyMode.isDirect && tokens.buffer.count < sendAt
    }

    @inline(__always)
    private func begin(plainKey key: Bytes, mayBePath: Bool) throws -> Bool {
        let start = tokens.position
        if let hash = try tokens.write(plainKey: key, mayBePath: mayBePath) {
            return add(Member(start: start, hash: hash, keyCount: key.count))
        }
        tokens.takeBack(to: start)
        return false
    }

    /// Notes a member whose key has been written, or takes that back if it may not be new.
    @inline(__always)
    private func add(_ member: Member) -> Bool {
        guard isNew(member.hash) else {
            tokens.takeBack(to: member.start)
            return false
        }
        members.append(member)
        return true
    }

    /// Whether the last level has no key with this hash, and room for one.
    @inline(__always)
    private func isNew(_ hash: UInt64) -> Bool {
        let (old, first, second) = (levels.top.keyBits, 1 &<< (hash &>> 58) as UInt64, 1 &<< (hash &>> 52) as UInt64)
        levels.top.keyBits = (old.0 | first, old.1 | second)
        return old.0 & first == 0 || old.1 & second == 0 || isNew(searching: hash)
    }

    @inline(never)
    private func isNew(searching hash: UInt64) -> Bool {
        let earlier = members.elements.starting(at: levels.top.firstMember)
        return earlier.count < Self.maxPlainKeys && !earlier.contains { $0.hash == hash }
    }
}
