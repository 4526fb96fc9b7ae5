internal import CStreamDecode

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
    struct Reference<Object: Entry>: Equatable, BitwiseCopyable {
        private let unmanaged: Unmanaged<Object>

        @inline(__always)
        fileprivate init(unmanaged: Unmanaged<Object>) {
            self.unmanaged = unmanaged
        }

        @inline(__always)
        init(_ object: Object) {
            self.unmanaged = .passUnretained(object)
        }

        static func == (left: Reference, right: Reference) -> Bool {
            left.unmanaged.toOpaque() == right.unmanaged.toOpaque()
        }

        var object: Object { unmanaged.takeUnretainedValue() }

        /// Every public way to the object retains and releases it, for each value that is decoded.
        @inline(__always)
        func with<Result>(_ body: (Object) throws -> Result) rethrows -> Result {
            try unmanaged._withUnsafeGuaranteedRef(body)
        }
    }

    private static var bucketCount: Int { 1024 }
    private let buckets: UnsafeMutablePointer<UnsafeMutableRawPointer?> = .allocate(capacity: bucketCount)

    init() {
        buckets.initialize(repeating: nil, count: Self.bucketCount)
    }

    @inline(__always)
    func entry<Object: Entry>(for type: Any.Type, make: () -> Entry) -> Reference<Object> {
        let type = ObjectIdentifier(type)
        let hash = Int(bitPattern: type) &>> 3 ^ Int(bitPattern: type) &>> 13
        let bucket = AtomicPointer(place: buckets + (hash & (Self.bucketCount - 1)))
        var entry = bucket.value.map { Unmanaged<Entry>.fromOpaque($0) }
        while let candidate = entry, Reference(unmanaged: candidate).with(\.type) != type {
            entry = Reference(unmanaged: candidate).with(\.next)
        }
        return Reference(unmanaged: .fromOpaque((entry ?? Self.add(make(), for: type, to: bucket)).toOpaque()))
    }

    @inline(never)
    private static func add(_ entry: Entry, for type: ObjectIdentifier, to bucket: AtomicPointer) -> Unmanaged<Entry> {
        let added = Unmanaged.passUnretained(entry)
        entry.type = type
        repeat {
            entry.next = bucket.value.map { .fromOpaque($0) }
        } while !bucket.replace(entry.next?.toOpaque(), with: added.toOpaque())
        return added
    }
}

/// A place for a pointer that threads read and replace without a lock.
///
/// Invariant: `place` stays allocated while this is used, and is touched in no other way.
struct AtomicPointer {
    let place: UnsafeMutablePointer<UnsafeMutableRawPointer?>

    /// Whoever sees a pointer also sees all that was written before it was stored.
    @inline(__always)
    var value: UnsafeMutableRawPointer? { csd_load_acquiring(place) }

    /// Returns false, and changes nothing, unless the place holds `expected`.
    func replace(_ expected: UnsafeMutableRawPointer?, with desired: UnsafeMutableRawPointer?) -> Bool {
        csd_replace(place, expected, desired)
    }
}
