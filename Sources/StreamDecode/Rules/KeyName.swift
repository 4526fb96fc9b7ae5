/// A name that a member answers to, after the key strategy and the key rules.
struct KeyName {
    let text: String
    /// Whether it is the lowercased form, which only `.ignoreCase` looks for.
    var isFolded: Bool = false
    /// Whether only a `Mapper` looks for it.
    var isForMapper: Bool = false
    /// Where several members have the name, the lowest wins.
    var rank: UInt16 = 0
}
