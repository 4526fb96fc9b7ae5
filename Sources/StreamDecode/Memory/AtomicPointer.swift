internal import CStreamDecode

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
