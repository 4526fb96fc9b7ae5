/// What is kept for a model while its initialiser runs.
struct RunningModel {
    let decoder: ObjectIdentifier
    let byteOffset: Int
    /// The large objects that it has opened, whose other keys are checked when it is done.
    var largeObjects: [LargeObject]?
    /// Whether it is among `Session.scopingModels`.
    var isScoping: Bool = false
    /// For a class that may leave properties unread.
    var keyWatch: KeyWatch?
    /// Made when the first is needed.
    var instance: DefaultsMemo.Instance?
}
