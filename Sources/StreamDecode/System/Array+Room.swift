extension Array {
    @inline(__always)
    mutating func append(upTo capacity: Int, filledBy fill: (inout ArrayRoom<Element>) throws -> Void) rethrows {
        #if canImport(Darwin)
        // Before iOS 26 a span needs a library that the program would have to bring along.
        append(contentsOf: try Array(upTo: capacity, filledBy: fill))
        #else
        try append(addingCapacity: capacity) { span in
            try span.withUnsafeMutableBufferPointer { try ArrayRoom.lend($0, filled: &$1, to: fill) }
        }
        #endif
    }
}
