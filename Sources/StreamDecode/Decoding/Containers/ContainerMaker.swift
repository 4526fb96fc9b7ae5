/// Makes the keyed containers for one key type.
class ContainerMaker<Key: CodingKey>: TypeCache.Entry {
    fileprivate final let keyType: KeyType = KeyType(registering: Key.self)

    fileprivate func wrap(_ members: consuming Members) -> KeyedDecodingContainer<Key> {
        KeyedDecodingContainer(KeyedContainer<Key>(members: members))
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

extension Node {
    @inline(__always)
    func keyedContainer<Key: CodingKey>(_ type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        let maker: TypeCache.Reference<ContainerMaker<Key>> = context.containerMakers.entry(for: type) {
            Self.makeContainerMaker(type)
        }
        return try maker.with { maker in
            guard hasPlainMembers else { return maker.wrap(try unusualMembers(keyType: maker.keyType)) }
            context.events[keyTypeNumberOfObjectAt: index] = maker.keyType.number
            return maker.wrap(Members(plain: self))
        }
    }

    @inline(never)
    private func unusualMembers(keyType: KeyType) throws -> Members {
        let members = try Members(self, appliesRules: keyType.appliesRules)
        members.index?.open(with: keyType, object: self)
        if !isLarge { context.events[keyTypeNumberOfObjectAt: index] = keyType.number }
        return members
    }

    @inline(never)
    private static func makeContainerMaker<Key: CodingKey>(_ type: Key.Type) -> ContainerMaker<Key> {
        PreparedContainerMaker<KeyedContainer<Key>>()
    }
}
