/// What is known about a `CodingKey` type without naming it.
class KeyType: TypeCacheEntry {
    private static let cache: TypeCache = TypeCache()

    /// False for `DynamicKey`, whose keys are data.
    final let appliesRules: Bool
    private let type: any CodingKey.Type

    fileprivate init(_ type: any CodingKey.Type) {
        self.appliesRules = type != DynamicKey.self
        self.type = type
    }

    final func key(named name: String) -> (any CodingKey)? {
        type.init(stringValue: name)
    }

    @inline(__always)
    static func container<Key: CodingKey>(keyedBy type: Key.Type, for object: Node) throws -> KeyedDecodingContainer<
        Key
    > {
        let entry = cache.entry(for: ObjectIdentifier(type)) { make(type) }
        return try Unmanaged<ContainerMaker<Key>>.fromOpaque(entry)._withUnsafeGuaranteedRef { maker in
            let members = try Members(object, appliesRules: maker.appliesRules)
            if object.event.isOpen {
                (members.index as? LargeObject)?.keyType = maker
            } else {
                object.scope.setKeyType(.fromOpaque(entry), ofObjectAt: object.index)
            }
            return maker.wrap(members)
        }
    }

    @inline(never)
    private static func make<Key: CodingKey>(_ type: Key.Type) -> KeyType {
        PreparedContainerMaker<KeyedContainer<Key>>(type)
    }
}

private class ContainerMaker<Key: CodingKey>: KeyType {
    func wrap(_ members: consuming Members) -> KeyedDecodingContainer<Key> {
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

protocol MembersContainer: KeyedDecodingContainerProtocol {
    init(members: Members)
}
