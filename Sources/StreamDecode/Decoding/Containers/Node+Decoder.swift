extension Node: Decoder {
    var codingPath: [any CodingKey] { context.locator.codingPath(of: index, context.openedObjects) }
    var userInfo: [CodingUserInfoKey: Any] { session.userInfo }

    func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        let maker: TypeCache.Reference<ContainerMaker<Key>> = context.containerMakers.entry(for: type) {
            ContainerMaker<Key>.make()
        }
        return try maker.with { try $0.container(for: forProperties) }
    }

    func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
        try UnkeyedContainer(self)
    }

    func singleValueContainer() -> any SingleValueDecodingContainer { self }
}

extension Node: SingleValueDecodingContainer {
    func decodeNil() -> Bool { kind == .null }

    @inline(__always)
    func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
        try context.decoders.with(type) { try $0.read(self) }
    }

    /// Like the `decode` above, with as much recovery as the role allows.
    func decode<Value: Decodable>(_ type: Value.Type, as role: WantedValue.Role) throws -> Value {
        try context.decoders.with(type) { try $0.read(self, as: role) }
    }

    func decode(_ type: String.Type) throws -> String { try scalar() }
    func decode(_ type: Bool.Type) throws -> Bool { try scalar() }
    func decode(_ type: Int.Type) throws -> Int { try scalar() }
    func decode(_ type: Double.Type) throws -> Double { try scalar() }
    // The standard library's defaults for these two throw, and would be chosen over the generic method.
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func decode(_ type: Int128.Type) throws -> Int128 { try scalar() }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func decode(_ type: UInt128.Type) throws -> UInt128 { try scalar() }

    @inline(__always)
    func scalar<Scalar: JSONScalar>() throws -> Scalar {
        try Scalar.exact(token) ?? inexact()
    }

    @inline(never)
    private func inexact<Scalar: JSONScalar>() throws -> Scalar {
        try decode(Scalar.self)
    }
}
