/// A key of any length, borrowed, in a form that hashes and compares quickly.
struct KeyProbe {
    let bytes: Bytes
    let ends: KeyEnds

    @inline(__always)
    init(_ key: Bytes) {
        self.bytes = key
        self.ends = KeyEnds(key)
    }

    @inline(__always)
    init(_ key: PaddedBytes) {
        self.bytes = key.bytes
        self.ends = KeyEnds(key)
    }

    @inline(__always)
    var hash: Int { ends.count > 16 ? ends.hash ^ middleHash : ends.hash }

    @inline(__always)
    func matches(_ key: PaddedBytes) -> Bool {
        guard ends.matches(key) else { return false }
        var index = 8
        while index &+ 8 < ends.count {
            if bytes.word(at: index) != key.bytes.word(at: index) { return false }
            index &+= 8
        }
        return true
    }

    private var middleHash: Int {
        @inline(never) get { bytes.dropFirst(8).dropLast(8).reduce(0) { $0 &* 131 &+ Int($1) } }
    }
}
