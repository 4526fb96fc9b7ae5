extension Array {
    /// Passes each element where it lies. A loop in generic code would copy it, and retain all that it holds.
    @inline(__always)
    func forEachInPlace(_ body: (Int, Element) throws -> Void) rethrows {
        try withUnsafeBufferPointer { buffer in
            guard let start = buffer.baseAddress else { return }
            for index in 0..<buffer.count { try body(index, (start + index).pointee) }
        }
    }
}
