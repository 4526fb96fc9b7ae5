extension Array {
    @inlinable @inline(__always)
    mutating func append(upTo capacity: Int, filledBy fill: (inout ArrayRoom<Element>) throws -> Void) rethrows {
        #if canImport(Darwin)
        // Before iOS 26 a span needs a library that the program would have to bring along.
        let added = try Array(upTo: capacity, filledBy: fill)
        if self.capacity == 0 { self = added } else { append(contentsOf: added) }
        #else
        try append(addingCapacity: capacity) { span in
            try span.withUnsafeMutableBufferPointer { try ArrayRoom.lend($0, filled: &$1, to: fill) }
        }
        #endif
    }
}
