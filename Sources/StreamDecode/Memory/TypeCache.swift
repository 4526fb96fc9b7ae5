import Synchronization

/// A process-wide table by type, read without a lock.
///
/// Invariants: the buckets are never freed, and an entry never changes once it is in one. Every call with the same
/// type makes and asks for the same class of entry. Two threads may both add an entry for one type; the two are equivalent.
struct TypeCache: @unchecked Sendable {
    /// Something that is worked out once for a type. It is never freed.
    class Entry {
        /// Both are written once, before the entry is published.
        @exclusivity(unchecked) fileprivate final var type: ObjectIdentifier = ObjectIdentifier(Never.self)
        @exclusivity(unchecked) fileprivate final var next: Unmanaged<Entry>?

        init() {
            _ = Unmanaged.passRetained(self)
        }
    }

    /// A reference to an entry that does not touch its reference count, which threads would fight over.
    struct Reference<Object: Entry> {
        private let unmanaged: Unmanaged<Object>

        @inline(__always)
        fileprivate init(unmanaged: Unmanaged<Object>) {
            self.unmanaged = unmanaged
        }

        @inline(__always)
        init(_ object: Object) {
            self.unmanaged = .passUnretained(object)
        }

        var object: Object { unmanaged.takeUnretainedValue() }

        /// Every public way to the object retains and releases it, for each value that is decoded.
        @inline(__always)
        func with<Result>(_ body: (Object) throws -> Result) rethrows -> Result {
            try unmanaged._withUnsafeGuaranteedRef(body)
        }
    }

    private typealias Bucket = Atomic<Unmanaged<Entry>?>

    private static var bucketCount: Int { 1024 }
    private let buckets: UnsafeMutablePointer<Bucket> = .allocate(capacity: bucketCount)

    init() {
        for index in 0..<Self.bucketCount { (buckets + index).initialize(to: Bucket(nil)) }
    }

    @inline(__always)
    func entry<Object: Entry>(for type: Any.Type, make: () -> Entry) -> Reference<Object> {
        let type = ObjectIdentifier(type)
        let bucket = buckets + ((Int(bitPattern: type) &>> 3 ^ Int(bitPattern: type) &>> 13) & (Self.bucketCount - 1))
        var entry = bucket.pointee.load(ordering: .acquiring)
        while let candidate = entry, Reference(unmanaged: candidate).with(\.type) != type {
            entry = Reference(unmanaged: candidate).with(\.next)
        }
        return Reference(unmanaged: .fromOpaque((entry ?? Self.add(make(), for: type, to: bucket)).toOpaque()))
    }

    @inline(never)
    private static func add(_ entry: Entry, for type: ObjectIdentifier, to bucket: UnsafeMutablePointer<Bucket>)
        -> Unmanaged<Entry>
    {
        let added = Unmanaged.passUnretained(entry)
        entry.type = type
        repeat {
            entry.next = bucket.pointee.load(ordering: .acquiring)
        } while !bucket.pointee.compareExchange(expected: entry.next, desired: added, ordering: .acquiringAndReleasing)
            .exchanged
        return added
    }
}
