import StreamDecode

/// The values that have been seen in one place, apart from what is inside them.
struct Tally {
    enum Kind: Int, CaseIterable {
        case object, array, string, integer, fraction, bool, null
        /// A container that there was no room to look into.
        case unread

        var name: String { self == .fraction ? "number" : "\(self)" }
    }

    /// By `Kind.rawValue`.
    private var counts: SIMD8<Int> = .zero
    /// The types that hold every number and string so far.
    private(set) var fits: ScalarTypes = .all
    private(set) var sample: String?
    /// The text that the containers take up.
    private(set) var bytes: Int = 0
    /// The most children that one container had.
    private(set) var longest: Int = 0
    /// For a field: the number of objects that had it, and the offset of the last of them.
    private(set) var presence: Int = 0
    private var lastObjectOffset: Int = -1

    subscript(kind: Kind) -> Int { counts[kind.rawValue] }

    var total: Int { counts.wrappedSum() }

    /// The kinds other than null, where integers among fractions count as fractions.
    var kinds: [Kind] {
        Kind.allCases.filter { self[$0] > 0 && $0 != .null && !($0 == .integer && self[.fraction] > 0) }
    }

    /// The same, where all numbers are of one kind.
    var broadKinds: Set<Kind> { Set(kinds.map { $0 == .integer ? .fraction : $0 }) }

    /// How many values there are of each kind, as in `string 4×, integer 196×`.
    var mixture: String {
        kinds.map { "\($0.name) \((self[$0] + ($0 == .fraction ? self[.integer] : 0)).grouped)×" }.joined(
            separator: ", ")
    }

    /// Counts the value that an event starts, and returns its kind.
    @discardableResult
    mutating func add(_ event: JSONEvent) -> Kind {
        let kind: Kind
        switch event {
        case .startObject: kind = .object
        case .startArray: kind = .array
        case .string(let text):
            kind = .string
            fits.narrow(toString: text)
            keepSample(JSONValue.string(text.shortened).description)
        case .number(let number):
            kind = number.description.utf8.allSatisfy { 0x30...0x39 ~= $0 || $0 == 0x2D } ? .integer : .fraction
            fits.narrow(toNumber: number.description)
            keepSample(number.description.shortened)
        case .bool(let value):
            kind = .bool
            keepSample(String(value))
        default: kind = .null
        }
        counts[kind.rawValue] += 1
        return kind
    }

    mutating func addUnread() {
        counts[Kind.unread.rawValue] += 1
    }

    mutating func addContainer(bytes: Int, children: Int) {
        self.bytes += bytes
        longest = max(longest, children)
    }

    /// Returns false for a key that the object has had already, which must not make up for one that lacks it.
    @discardableResult
    mutating func addPresence(inObjectAt offset: Int) -> Bool {
        guard lastObjectOffset != offset else { return false }
        (presence, lastObjectOffset) = (presence + 1, offset)
        return true
    }

    mutating func absorb(_ other: Tally) {
        counts &+= other.counts
        fits.formIntersection(other.fits)
        sample = sample ?? other.sample
        addContainer(bytes: other.bytes, children: other.longest)
        presence += other.presence
        lastObjectOffset = max(lastObjectOffset, other.lastObjectOffset)
    }

    /// Takes on the type of a tally that holds these values among others, and keeps its own nulls and presence.
    mutating func widen(to all: Tally) {
        for kind in Kind.allCases where kind != .null && all[kind] > 0 { counts[kind.rawValue] = max(self[kind], 1) }
        fits = all.fits
    }

    mutating func countArraysAsObjects() {
        (counts[Kind.object.rawValue], counts[Kind.array.rawValue]) = (self[.array], 0)
    }

    private mutating func keepSample(_ text: @autoclosure () -> String) {
        if sample == nil || sample == "\"\"" { sample = text() }
    }
}

extension String {
    fileprivate var shortened: String {
        let start = unicodeScalars.prefix(36)
        return String(start) + (start.endIndex == endIndex ? "" : "…")
    }
}
