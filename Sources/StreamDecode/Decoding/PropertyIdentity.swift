/// One property of one model, as it is asked for.
struct PropertyIdentity: Hashable {
    let model: ObjectIdentifier
    let keyType: ObjectIdentifier
    let key: String
    let value: ObjectIdentifier
    let isOptional: Bool
}
