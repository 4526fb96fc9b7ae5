/// A reference that is neither retained nor released, which saves two atomic operations wherever it is copied.
///
/// Invariant: whoever makes one keeps the object alive for as long as it is used.
struct Borrowed<Object: AnyObject>: BitwiseCopyable {
    private let unmanaged: Unmanaged<Object>

    @inline(__always)
    init(_ object: Object) {
        self.unmanaged = .passUnretained(object)
    }

    @inline(__always)
    func with<Result>(_ body: (Object) throws -> Result) rethrows -> Result {
        try unmanaged._withUnsafeGuaranteedRef(body)
    }
}

/// A key on a caller's stack. A coding path is seldom asked for, and copying each key into one would be slow.
///
/// Invariant: it is used only during the call that it was passed to.
struct BorrowedKey: BitwiseCopyable {
    private let address: UnsafeRawPointer
    /// Nil for a `String`.
    private let type: (any CodingKey.Type)?

    @inline(__always)
    static func lend<Key: CodingKey>(_ key: Key, to body: (BorrowedKey) throws -> Void) throws {
        @inline(__always) func pass(_ address: UnsafePointer<Key>) throws {
            try body(BorrowedKey(address: address, type: Key.self))
        }
        try withUnsafePointer(to: key, pass)
    }

    @inline(__always)
    static func lend(text: String, to body: (BorrowedKey) throws -> Void) throws {
        @inline(__always) func pass(_ address: UnsafePointer<String>) throws {
            try body(BorrowedKey(address: address, type: nil))
        }
        try withUnsafePointer(to: text, pass)
    }

    func key(orMadeFromText make: (String) -> any CodingKey) -> any CodingKey {
        func load<Key: CodingKey>(_ type: Key.Type) -> any CodingKey { address.load(as: Key.self) }
        return type.map { load($0) } ?? make(address.load(as: String.self))
    }
}
