/// One property of one model.
struct PropertyIdentity: Hashable {
    let model: ObjectIdentifier
    let keyType: ObjectIdentifier
    let key: String
}
