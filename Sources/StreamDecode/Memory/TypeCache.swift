import Synchronization

/// Something that is worked out once for a type and then kept for the life of the process.
class TypeCacheEntry {
    /// Both are written once, before the entry is published.
    @exclusivity(unchecked) fileprivate final var type: ObjectIdentifier?
    @exclusivity(unchecked) fileprivate final var next: Unmanaged<TypeCacheEntry>?
}

/// A process-wide table by type, read without a lock.
///
/// Invariants: the buckets and their entries are never freed, and an entry never changes once it is in a bucket. Two
/// threads may both add an entry for one type; the two are equivalent.
struct TypeCache: @unchecked Sendable {
    private typealias Bucket = Atomic<Unmanaged<TypeCacheEntry>?>

    static let plans: TypeCache = TypeCache()
    static let keyTypes: TypeCache = TypeCache()

    private static var bucketCount: Int { 1024 }
    private let buckets: UnsafeMutablePointer<Bucket> = .allocate(capacity: bucketCount)

    private init() {
        for index in 0..<Self.bucketCount { (buckets + index).initialize(to: Bucket(nil)) }
    }

    @inline(__always)
    func entry(for type: ObjectIdentifier, make: () -> TypeCacheEntry) -> UnsafeMutableRawPointer {
        let bucket = buckets + ((Int(bitPattern: type) &>> 3 ^ Int(bitPattern: type) &>> 13) & (Self.bucketCount - 1))
        var entry = bucket.pointee.load(ordering: .acquiring)
        while let candidate = entry {
            if candidate._withUnsafeGuaranteedRef(\.type) == type { return candidate.toOpaque() }
            entry = candidate._withUnsafeGuaranteedRef(\.next)
        }
        return Self.add(make(), for: type, to: bucket)
    }

    @inline(never)
    private static func add(
        _ entry: TypeCacheEntry, for type: ObjectIdentifier, to bucket: UnsafeMutablePointer<Bucket>
    ) -> UnsafeMutableRawPointer {
        let kept = Unmanaged.passRetained(entry)
        entry.type = type
        repeat {
            entry.next = bucket.pointee.load(ordering: .acquiring)
        } while !bucket.pointee.compareExchange(expected: entry.next, desired: kept, ordering: .acquiringAndReleasing)
            .exchanged
        return kept.toOpaque()
    }
}
