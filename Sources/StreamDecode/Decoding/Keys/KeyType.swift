/// A `CodingKey` type with a number, which is small enough to be kept in an event.
struct KeyType {
    private static let all: Locked<[any CodingKey.Type]> = Locked([])

    let number: UInt32
    /// False for `DynamicKey`, whose keys are data.
    let appliesRules: Bool
    private let type: any CodingKey.Type

    /// Gives the type a new number.
    init(registering type: any CodingKey.Type) {
        let count = Self.all.withLock { all in
            all.append(type)
            return all.count
        }
        self.init(number: UInt32(count - 1))
    }

    init(number: UInt32) {
        self.number = number
        self.type = Self.all.withLock { $0[Int(number)] }
        self.appliesRules = type != DynamicKey.self
    }

    func key(named name: String) -> (any CodingKey)? {
        type.init(stringValue: name)
    }
}
