extension Array {
    /// Passes each element where it lies. A loop in generic code would copy it, and retain all that it holds.
    @inline(__always)
    func forEachInPlace(_ body: (Int, Element) throws -> Void) throws {
        @inline(__always) func loop(_ buffer: UnsafeBufferPointer<Element>) throws {
            guard let start = buffer.baseAddress else { return }
            for index in 0..<buffer.count {
                @inline(__always) func pass(_ element: borrowing Element) throws { try body(index, element) }
                try lend(start + index, to: pass)
            }
        }
        try withUnsafeBufferPointer(loop)
    }
}

/// Only for a type that may not be copyable does the compiler make no copy.
@inline(__always)
private func lend<Value: ~Copyable>(_ place: UnsafePointer<Value>, to body: (borrowing Value) throws -> Void) rethrows {
    try body(place.pointee)
}
