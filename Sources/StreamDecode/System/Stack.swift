internal import CStreamDecode

#if canImport(Darwin)
import Darwin
#elseif canImport(Musl)
import Musl
#else
import Glibc
#endif

/// The calling thread's stack, which input must not be able to overflow.
enum Stack {
    /// What is kept for the work at the deepest level: a model's initialiser, a date, an error, a callback. The
    /// first time, the runtime's own work for those takes up to 26 KB.
    private static var reserve: UInt {
        #if DEBUG
        56 << 10
        #else
        40 << 10
        #endif
    }

    /// Each thread's `floor`, since asking the system is slow.
    private static let key: pthread_key_t? = {
        var key = pthread_key_t()
        return pthread_key_create(&key, nil) == 0 ? key : nil
    }()

    static var isNearlyFull: Bool {
        @inline(__always) get { room < 0 }
    }

    /// Where the reserve of one thread's stack begins. Work that stays on that thread can keep it.
    struct Limit {
        fileprivate let floor: UInt

        /// For no stack.
        static var unknown: Limit { Limit(floor: 1) }

        /// The bytes that are left above the reserve, or `Int.max` on a stack that the system does not know.
        var room: Int {
            @inline(__always) get {
                var marker: UInt8 = 0
                let room = withUnsafeMutablePointer(to: &marker) { Int(bitPattern: UInt(bitPattern: $0) &- floor) }
                return floor == 1 || room < -Int(reserve) ? .max : room
            }
        }
    }

    static var limit: Limit {
        @inline(__always) get {
            guard let key else { return .unknown }
            var floor = UInt(bitPattern: pthread_getspecific(key))
            if floor == 0 {
                floor = findFloor()
                pthread_setspecific(key, UnsafeRawPointer(bitPattern: floor))
            }
            return Limit(floor: floor)
        }
    }

    static var room: Int { @inline(never) get { limit.room } }

    /// The size for a new thread's stack, so that it has as much room as this one has left.
    static var sizeForHelper: Int {
        let size = min(max(room, 0), 64 << 20) + Int(reserve)
        return max(size.nextMultiple(of: 16 << 10), 128 << 10)
    }

    /// The lowest address above the reserve, or 1 if that is not known.
    @inline(never)
    private static func findFloor() -> UInt {
        #if canImport(Darwin)
        let size = UInt(pthread_get_stacksize_np(pthread_self()))
        let low = UInt(bitPattern: pthread_get_stackaddr_np(pthread_self())) - size
        #else
        // With MemberImportVisibility, Linux may take `pthread_attr_t()` for another module's.
        let attributes = UnsafeMutablePointer<pthread_attr_t>.allocate(capacity: 1)
        defer { attributes.deallocate() }
        guard csd_pthread_getattr(csd_pthread_self(), attributes) == 0 else { return 1 }
        defer { pthread_attr_destroy(attributes) }
        var (address, length): (UnsafeMutableRawPointer?, Int) = (nil, 0)
        guard pthread_attr_getstack(attributes, &address, &length) == 0 else { return 1 }
        let (low, size) = (UInt(bitPattern: address), UInt(length))
        #endif
        return low + min(reserve, size / 2)
    }
}

extension Int {
    fileprivate func nextMultiple(of unit: Int) -> Int { (self + unit - 1) / unit * unit }
}
