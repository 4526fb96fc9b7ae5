/// The winning claim to each name of one object, for objects too large or too unusual for a `KeyTable`.
struct NamedMembers {
    let naming: KeyNaming
    private var claims: [KeyName: Claim] = [:]

    init(naming: KeyNaming) {
        self.naming = naming
    }

    mutating func add(_ names: [KeyNaming.Ranked], isNull: Bool, position: Int) {
        for ranked in names {
            let claim = Claim(rank: ranked.rank, isLosingNull: isNull && naming.nullsLose, position: position)
            if let earlier = claims.updateValue(claim, forKey: ranked.name), earlier < claim {
                claims[ranked.name] = earlier
            }
        }
    }

    /// Each name once, in the order of the members that have them.
    var listedNames: [String] {
        claims.filter { !$0.key.isFolded }.sorted { $0.value.position < $1.value.position }.map(\.key.text)
    }

    func bestClaim(for key: String) -> Claim? {
        naming.names(forWanted: key).compactMap { claims[$0] }.min()
    }
}
