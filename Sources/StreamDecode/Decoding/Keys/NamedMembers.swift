/// The winning claim to each name of one object, for objects too large or too unusual for a `KeyTable`.
struct NamedMembers {
    let naming: KeyNaming
    private var listed: ClaimTable = ClaimTable()
    /// By the lowercased name, under `.ignoreCase`.
    private var folded: ClaimTable = ClaimTable()

    init(naming: KeyNaming) {
        self.naming = naming
    }

    /// Adds the member written as `key`. Its names are nil if the naming keeps keys as they are.
    mutating func add(_ key: String, names: [KeyNaming.Ranked]?, isNull: Bool, position: Int) {
        guard let names else {
            return listed.offer(KeyCandidate(rank: 0, isLosingNull: false, position: position), to: key)
        }
        for ranked in names {
            let claim = KeyCandidate(rank: ranked.rank, isLosingNull: isNull && naming.nullsLose, position: position)
            if ranked.name.isFolded {
                folded.offer(claim, to: ranked.name.text)
            } else {
                listed.offer(claim, to: ranked.name.text)
            }
        }
    }

    /// Each name once, in the order of the members that have them.
    var listedNames: [String] { listed.names }

    mutating func bestClaim(for key: String) -> KeyCandidate? {
        guard !naming.keepsKeys else { return listed.claim(to: key) }
        return naming.names(forWanted: key).compactMap {
            $0.isFolded ? folded.claim(to: $0.text) : listed.claim(to: $0.text)
        }.min()
    }
}
