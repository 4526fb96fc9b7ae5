/// The bytes that a value had when it was made.
///
/// While that value lives, another of its type with the same bytes has the same properties, references included. Equal
/// values may have other bytes. The bytes are only compared, and never taken for a value.
struct BitImage {
    private let bytes: [UInt8]

    /// Makes a value, and passes it on with its image unless that is `known`.
    @inline(__always)
    static func ofNew<Value>(_ make: () -> Value, unless known: BitImage?, then use: (Any, BitImage) -> Void) {
        let layout = MemoryLayout<Value>.self
        withUnsafeTemporaryAllocation(byteCount: layout.stride, alignment: layout.alignment) { buffer in
            // The gaps between a new value's properties hold whatever was there before. A copy mostly leaves them out.
            buffer.initializeMemory(as: UInt8.self, repeating: 0)
            let place = buffer.baseAddress.unsafelyUnwrapped.bindMemory(to: Value.self, capacity: 1)
            place.initialize(repeating: make(), count: 1)
            defer { place.deinitialize(count: 1) }
            let bytes = Bytes(start: UnsafeRawPointer(place), count: layout.size)
            if known?.bytes.withBytes(bytes.equals) != true { use(place.pointee, BitImage(bytes: Array(bytes))) }
        }
    }
}
