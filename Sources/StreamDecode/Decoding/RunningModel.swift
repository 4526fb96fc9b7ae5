/// What is kept for a model while its initialiser runs.
struct RunningModel {
    let plan: AnyPlan
    let byteOffset: Int
    /// The large objects that it has opened, whose other keys are checked when it is done.
    var largeObjects: [LargeObject] = []
    /// Made when the first is needed, with the keys that they were last found to serve.
    var defaults: (keys: any CodingKey.Type, values: DeclaredDefaults)?
}
