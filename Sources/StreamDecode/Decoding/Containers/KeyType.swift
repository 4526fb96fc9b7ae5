/// What is known about a `CodingKey` type without naming it.
class KeyType: TypeCacheEntry {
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
}

extension Node {
    @inline(__always)
    func keyedContainer<Key: CodingKey>(_ type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        let entry = scope.keyTypes.entry(for: ObjectIdentifier(type)) { Self.makeKeyType(type) }
        return try Unmanaged<ContainerMaker<Key>>.fromOpaque(entry)._withUnsafeGuaranteedRef { maker in
            let members = try Members(self, appliesRules: maker.appliesRules)
            if event.isOpen {
                (members.index as? LargeObject)?.keyType = maker
            } else {
                scope.setKeyType(.fromOpaque(entry), ofObjectAt: index)
            }
            return maker.wrap(members)
        }
    }

    @inline(never)
    private static func makeKeyType<Key: CodingKey>(_ type: Key.Type) -> KeyType {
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
