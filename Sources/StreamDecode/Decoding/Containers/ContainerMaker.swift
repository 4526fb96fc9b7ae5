/// Makes the keyed containers for one key type.
class ContainerMaker<Key: CodingKey>: KeyType {
    @inline(__always)
    final func container(for object: Node) throws -> KeyedDecodingContainer<Key> {
        guard Members.isPlain(object) else { return wrap(try Members(object, keyType: self)) }
        try object.noteOpening(with: self, naming: nil)
        return wrap(Members(plain: object))
    }

    fileprivate func wrap(_ members: consuming Members) -> KeyedDecodingContainer<Key> {
        KeyedDecodingContainer(KeyedContainer<Key>(members: members))
    }

    static func make() -> ContainerMaker {
        PreparedContainerMaker<KeyedContainer<Key>>(Key.self)
    }
}

/// Does the same as its superclass. Having the container as a generic argument saves the runtime from looking up its
/// metadata and conformance for each object.
private final class PreparedContainerMaker<Container: MembersContainer>: ContainerMaker<Container.Key> {
    override func wrap(_ members: consuming Members) -> KeyedDecodingContainer<Container.Key> {
        KeyedDecodingContainer(Container(members: members))
    }
}

private protocol MembersContainer: KeyedDecodingContainerProtocol {
    init(members: Members)
}

extension KeyedContainer: MembersContainer {}

extension TypeCache {
    static let containerMakers: TypeCache = TypeCache()
}
