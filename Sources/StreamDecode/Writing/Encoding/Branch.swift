/// A member or element within one model's value, as a nested container or `superEncoder` stands for it. A value that
/// is not written the quick way has one too.
final class Branch {
    /// Nil directly under the model's value.
    let parent: Branch?
    /// Nil if it follows from the step.
    private let modelKey: (any CodingKey)?
    /// The index, or the key as it is written.
    let step: JSONPath.Component
    /// That of its level, if it gets one. Later branches have greater ones.
    let serial: Int
    /// That of the model's level.
    let modelSerial: Int
    /// The level as it was when it ended, until a draft takes over.
    @exclusivity(unchecked) var ended: Level?

    init(under slot: Slot, key: (any CodingKey)? = nil, step: JSONPath.Component) {
        self.parent = slot.branch
        self.modelKey = key
        self.step = step
        self.serial = slot.session.nextSerial()
        self.modelSerial = slot.modelSerial
    }

    var key: any CodingKey { modelKey ?? step.codingKey }

    /// Whether another branch of the same model stands for the same value.
    func hasPlace(of other: Branch) -> Bool { step == other.step && chain.map(\.step) == other.chain.map(\.step) }

    /// The branches from the model's value down to this one.
    var chain: [Branch] { sequence(first: self, next: \.parent).reversed() }
}
